"""The audit's page and the score report, as text and in headless Chromium."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from dataset_support import read_rows, write_rows
from support import ROOT, cli, world_of

import pyshape
from pyshape import pages
from pyshape.datasets.checking.baselines import UNMODIFIED

pytestmark = pytest.mark.thorough

MARKUP = "</script><img src=x onerror=alert(1)> '\"{{ 1 }} " + "w" * 120
WORLD = world_of(("square", "red", 0.2, 0.2), ("circle", "blue", 0.8, 0.8)).to_dict()


@pytest.fixture(scope="module")
def audit_page(small_folder, tmp_path_factory):
    """Of 100 rows, the first 30 are wrong and the next is unparsed."""
    data = shutil.copytree(small_folder, tmp_path_factory.mktemp("audit") / "data")
    rows = read_rows(data / "train/metadata.jsonl")
    rows[:30] = [row | {"label": 1 - row["label"]} for row in rows[:30]]
    rows[30] |= {"caption": MARKUP, "construct": MARKUP}
    write_rows(data / "train/metadata.jsonl", rows)
    pyshape.audit(data).save_html(data.with_name("audit.html"))
    return data.with_name("audit.html")


@pytest.fixture(scope="module")
def report_page(tmp_path_factory):
    texts = ["a square is red"] * 20 + ["a square is blue", "a square is below a circle", MARKUP]
    rows = [{"caption": text, "world": WORLD} for text in texts] + [{"caption": MARKUP}]
    pairs = tmp_path_factory.mktemp("report") / "pairs.jsonl"
    write_rows(pairs, rows)
    cli("score", pairs, "-o", pairs.with_name("report.html"))
    return pairs.with_name("report.html")


@pytest.fixture
def opened(browser):
    """Opens a file on a phone's screen. It must raise no error and ask for nothing else."""
    tabs, faults = [], []

    def open_file(path, **options):
        tabs.append(tab := browser.new_page(viewport={"width": 390, "height": 720}, **options))
        tab.set_default_timeout(300_000)  # only a broken page waits this long
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        tab.goto(path.as_uri())
        return tab

    yield open_file
    for tab in tabs:
        tab.close()
    assert faults == []


def count(tab, part):
    return tab.inner_text(f"#{part} .count")


def lines(tab, part):
    """The line numbers in the places of the rows that can be seen."""
    places = tab.locator(f"#{part} .place:visible").all_inner_texts()
    return [int(place.rpartition(":")[2]) for place in places]


def overflows(tab):
    return tab.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_the_audits_rows_are_filtered_and_counted(opened, audit_page):
    tab = opened(audit_page)
    assert "30 labels are wrong" in tab.inner_text(".banner.bad")
    assert count(tab, "pictured") == "Showing 12 of 100 rows"
    tab.select_option("[name=Outcome]", "wrong")
    tab.click("#listed .more")
    assert lines(tab, "listed") == list(range(1, 31))
    assert count(tab, "listed").startswith("Showing 30 of 31 such rows")
    assert count(tab, "pictured").endswith("the filter matches 24 of the 94 here")
    tab.select_option("[name=Split]", "test")
    assert lines(tab, "pictured") == lines(tab, "listed") == []
    tab.select_option("[name=Outcome]", "sound")
    tab.select_option("[name=Label]", "true")
    assert count(tab, "pictured").startswith("Showing 5 of 100 rows")
    tab.click("[type=reset]")
    tab.wait_for_selector("#listed tbody tr:visible")
    tab.select_option("[name=Construct]", MARKUP)
    assert lines(tab, "listed") == [31]
    assert tab.inner_text("figure:visible .text") == MARKUP
    assert not overflows(tab)


def test_the_reports_rows_are_filtered_and_counted(opened, report_page):
    tab = opened(report_page)
    assert tab.inner_text(".banner h2") == "20 of 24 texts are true"
    assert count(tab, "pictured") == "Showing 12 of 24 rows"
    assert lines(tab, "listed") == [21, 22, 23, 24]
    assert tab.locator("#listed .text").all_inner_texts()[2:] == [MARKUP, MARKUP]
    assert not overflows(tab)
    tab.select_option("[name=Verdict]", "invalid")
    assert 'a row needs a "caption"' in tab.inner_text("#listed tbody tr:visible")
    tab.select_option("[name=Verdict]", "false")
    tab.fill("[type=search]", " Square  is BLUE")
    assert lines(tab, "pictured") == lines(tab, "listed") == [21]
    tab.fill("[type=search]", "")
    tab.select_option("[name='Kind of failed claim']", "below")
    assert lines(tab, "pictured") == [22]
    assert count(tab, "pictured").startswith("Showing 1 of 24 rows")


def test_a_page_reads_without_its_script_and_in_the_dark(opened, audit_page):
    tab = opened(audit_page, java_script_enabled=False, color_scheme="dark")
    assert count(tab, "pictured") == "Showing 94 of 100 rows"
    assert lines(tab, "listed") == list(range(1, 32))
    assert not tab.is_visible("form") and not overflows(tab)
    background = tab.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 64


def test_a_common_outcome_does_not_crowd_out_a_rare_one(folder, monkeypatch):
    monkeypatch.setattr(pages, "MOST_LISTED", 2)
    false = {"caption": "a square is blue", "world": WORLD}
    write_rows(folder / "p.jsonl", [false] * 4 + [{}, false | {"label": True}])
    cli("score", "p.jsonl", "-o", "report.html")
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert re.findall(r"p.jsonl:(\d)</td>", page) == ["1", "2", "5", "6"]
    assert re.findall(r"p.jsonl:(\d)</p>", page)[0] == "6"
    assert "<b>4</b> of 6 such rows" in page and "0 of 1 verdicts match their label" in page


def test_the_audit_names_the_rows_that_its_page_has_no_room_for(audit_page, folder, monkeypatch):
    monkeypatch.setattr(pages, "MOST_LISTED", 2)
    found = json.loads(cli("audit", audit_page.with_name("data"), "--json").stdout)
    assert (len(found["faulty"]["wrong"]), len(found["faulty"]["unparsed"])) == (30, 1)
    page = (folder / "audit.html").read_text(encoding="utf-8")
    assert re.findall(r"metadata.jsonl:(\d+)</td>", page) == ["1", "2", "31"]


def test_questions_have_explained_baselines_and_a_blind_one_for_each_construct(folder):
    config = {"task": "vqa", "constructs": ["left", "select_bigger"], "choices": 1, "size": 32}
    pyshape.Dataset(config, 24).write("data", workers=1)
    found = pyshape.audit("data")
    assert list(found.blind) == ["left", "select_bigger"]
    parts = [ways[UNMODIFIED] for ways in found.blind.values()]
    assert sum(part.rows for part in parts) == found.baselines[UNMODIFIED].rows
    assert 0 < found.chance[f"left: {UNMODIFIED}"] <= 0.5
    found.save_html("page.html")
    page = (folder / "page.html").read_text(encoding="utf-8")
    for name in found.baselines:
        assert re.search(rf'<b>{name}</b> <span class="quiet">\w', page)
    assert 'name="Answer"' in page and "Balance" not in page


def test_a_task_without_labels_has_a_page_with_its_targets_ringed(folder):
    pyshape.audit(ROOT / "tests/releases/64b65f4/datasets/reference").save_html("page.html")
    page = (folder / "page.html").read_text(encoding="utf-8")
    assert page.count("<figure ") == 2 and "This task has none" in page
    assert "<polyline" in page and "Targets: [" in page


def test_a_row_of_boxes_is_cropped_to_no_less_than_the_boxes(folder):
    cli("score", ROOT / "examples/nlvr.jsonl", "-o", "report.html")
    page = (folder / "report.html").read_text(encoding="utf-8")
    above, below = re.search(r"--cropped: -([\d.]+)% 0 -([\d.]+)%", page).groups()
    assert 20 < float(above) == float(below) < 33  # three boxes fill under a third of the height
    assert "<dt>accuracy</dt>" in page


def test_jinja_is_loaded_only_to_write_a_page():
    modules = "pyshape.scoring.report, pyshape.datasets.checking.auditing"
    code = f"import sys, {modules}; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_help_lists_each_command_under_a_heading():
    text = cli("--help").stdout
    headings = re.findall(r"(?m)^(\w.*):$", text)
    assert len(headings) == 6 and "Commands" not in headings
    assert re.search(r"Build datasets and grade models:\n  dataset +Write", text)
    assert "..." not in text.partition("Options:")[2]
