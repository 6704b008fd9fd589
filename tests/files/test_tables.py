"""Tables as people and their tools save them, through every command that reads one."""

import datetime
import io
import json
import sys
import zipfile

import pyarrow as arrow
import pytest
from PIL import Image
from pyarrow import parquet
from support import ROOT, cli, json_rows

import pyshape
from pyshape.files import read_table

WORLD = {"objects": [{"shape": "square", "color": "red", "x": 0.3, "y": 0.5}]}
PARQUET = min((ROOT / "tests/releases/64b65f4/datasets/parquet").rglob("*.parquet"))
READERS = {
    "score": ("caption,world\na square,w.json\na circle,w.json\n", ["score", "t.csv", "--json"]),
    "refer": ("id,type,size\nrex,dog,big\ntim,dog,small\n", ["refer", "t.csv", "tim"]),
    "similarity": (
        "a,b,0.9\na,c,0.1\nb,c,0.1\n",
        ["perspectives", "a", "b", "c", "--similarity", "t.csv"],
    ),
}
SAVED = {
    "title": lambda text: f"Results\n{text}",
    "padded titles": lambda text: f"Results,,\nof May,,\n,,\n{text}",
    "title with a comma": lambda text: "Results, May\n" + text.replace(",", "\t"),
    "sep": lambda text: "sep=;\n" + text.replace(",", ";"),
    "quoted sep and title": lambda text: '"sep=|"\nResults\n' + text.replace(",", "|"),
    "empty columns": lambda text: text.replace("\n", ",,,\n"),
    "empty headings": lambda text: text.replace("\n", ",,\n", 1),
    "empty cells": lambda text: text.replace("\n", ",\n").replace(",\n", "\n", 1),
}


@pytest.fixture
def table(folder):
    (folder / "w.json").write_text(json.dumps(WORLD))
    return folder / "t.csv"


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("reader", READERS)
def test_a_table_as_it_is_saved_gives_what_a_clean_one_does(table, reader, saved):
    text, command = READERS[reader]
    table.write_text(text)
    clean = cli(*command)
    table.write_text(SAVED[saved](text))
    result = cli(*command)
    assert (result.exit_code, result.stdout) == (0, clean.stdout)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        '1,"yes\n2,no\n3,no\n',
        '1,"yes',
        '1,"yes\n2,"no"\n',
        '1,"yes\n2,"no\n3,no\n',
        '1,"yes\n2,no\n\n3,about 5"\n4,no\n',
        '"1,yes\n2,no"\n',
    ],
)
def test_an_unclosed_quote_is_an_error_at_its_line(table, rows, separator):
    table.write_text(f"index,prediction\n0,no\n{rows}".replace(",", separator))
    with pytest.raises(pyshape.InputError, match=r"t\.csv:3: (a quote is not closed|1 cells)"):
        list(read_table(table))


@pytest.mark.parametrize("end", ["", '"'])
def test_the_rows_after_an_unclosed_quote_are_still_scored(table, end):
    table.write_text(
        f'world,caption\nw.json,"a big, red square\nw.json,a circle\nw.json,a square{end}'
    )
    result = cli("score", table, "--json")
    assert [row["verdict"] for row in json_rows(result)][:2] == ["invalid", "false"]
    assert (result.exit_code, len(json_rows(result))) == (2, 3)


@pytest.mark.parametrize(
    "cell",
    [
        "One, two.\nThree, four.",
        "Counts:\n2, or 3",
        'He said "no".\n\nThen left.',
        "1,2\n3,4",
        "a\n",
    ],
)
def test_a_quoted_cell_may_have_several_lines(table, cell):
    quoted = cell.replace('"', '""')
    table.write_text(f'index,reply\n1,"{quoted}" \n2,no\n"{quoted}",3\n')
    assert [(place[-1], *row.values()) for place, row in read_table(table)] == [
        ("2", "1", cell.strip()),
        (str(3 + cell.count("\n")), "2", "no"),
        (str(4 + cell.count("\n")), cell.strip(), "3"),
    ]


def test_a_stray_separator_is_not_taken_for_an_empty_column(table):
    table.write_text("index,reply,note\n1,yes,\n2,no,yes,\n")
    with pytest.raises(pyshape.InputError, match=r"t\.csv:3: 4 cells"):
        list(read_table(table))


@pytest.mark.parametrize(
    "rows", ["caption,world\na square,0.0\n", '{"caption":"a square","world":0.0}']
)
def test_an_index_as_pandas_writes_it(table, rows):
    assert cli("score", "-", "--worlds", "w.json", stdin=rows).stdout.startswith("true")
    assert "add --worlds" in cli("score", "-", stdin=rows).stderr
    assert cli("score", "-", "--worlds", "w.json", stdin=rows.replace("0.0", "0.5")).exit_code == 2


def test_our_own_parquet_is_read_for_rows_and_for_worlds():
    rows = json_rows(cli("score", PARQUET, "--json"))
    assert [row["differs"] for row in rows] == [False] * parquet.read_metadata(PARQUET).num_rows
    first = cli("eval", PARQUET, rows[0]["caption"], "--world", 0)
    assert first.stdout.split()[0] == rows[0]["verdict"]


def test_parquet_from_a_data_frame(table):
    wider = {"background": "white", "objects": [WORLD["objects"][0] | {"width": 0.3}]}
    row = {"caption": "a square", "world": WORLD, "day": datetime.date(2026, 1, 2), "png": b"\x89"}
    parquet.write_table(arrow.Table.from_pylist([row, row | {"world": wider}]), "rows.pq")
    scored, _ = json_rows(cli("score", "rows.pq", "--json"))
    assert (scored["verdict"], scored["day"], "png" in scored) == ("true", "2026-01-02", False)
    table.write_bytes(PARQUET.read_bytes()[:100])
    assert "cannot read it as Parquet" in cli("score", table).stderr


def test_parquet_without_pyarrow(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "it is Parquet: this needs pyarrow; install" in cli("score", PARQUET).stderr


def zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return data.getvalue()


def picture(kind):
    Image.new("RGB", (4, 4)).save(data := io.BytesIO(), kind)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("t.xlsx", zipped(), "a spreadsheet"),
        ("t.ods", zipped(), "a spreadsheet"),
        ("t.csv", zipped(), "a zip archive or a spreadsheet"),
        ("t.xls", bytes.fromhex("d0cf11e0a1b11ae1"), "a spreadsheet"),
        *(
            (f"t.{kind}", picture(kind), "a picture")
            for kind in ("png", "jpeg", "gif", "bmp", "tiff")
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_text_is_named_as_what_it_is(folder, name, content, kind):
    (folder / name).write_bytes(content)
    for command in (
        ["score", name],
        ["eval", name, "a square"],
        ["ask", name, "how many squares?"],
        ["refer", name, "0", "--table"],
        ["perspectives", "a", "b", "--similarity", name],
    ):
        result = cli(*command)
        is_read = kind == "a picture" and command[0] in ("eval", "ask")  # and found to be broken
        assert (result.exit_code, is_read or f"{name}: this is {kind}" in result.stderr) == (
            2,
            True,
        )


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.parquet"])
def test_options_name_the_columns(table, folder, name):
    row = {"Text": "a square", "scene": "w.json", "verdict": "no"}
    table.write_text(f"{','.join(row)}\n{','.join(row.values())}\n")
    (folder / "t.jsonl").write_text(json.dumps(row))
    parquet.write_table(arrow.Table.from_pylist([row]), "t.parquet")
    assert "with --caption-column and --world-column" in cli("score", name).stderr
    named = ["score", name, "--caption-column", "text", "--world-column", "scene"]
    assert cli(*named, "--label-column", "verdict").stdout.endswith("[labelled false]\n")
    missing = cli(*named, "--label-column", "gold")
    assert (missing.exit_code, "--label-column" in missing.stderr) == (2, True)
    (scored,) = pyshape.score(
        name, caption_column="Text", world_column="scene", label_column="verdict"
    )
    assert (scored["verdict"], scored["input_verdict"], scored["differs"]) == ("true", "no", True)
