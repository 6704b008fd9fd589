"""The page itself, in headless Chromium: by mouse, by touch and by keyboard."""

import io
import json
import math
import re
import shutil
import subprocess
import sys
from itertools import combinations
from urllib.parse import quote, unquote

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support import ROOT, world_of

import pyshape

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH"),
]
TIMEOUT = 300_000  # milliseconds; only a broken page waits this long
expect.set_options(timeout=TIMEOUT)

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
FIELD = "#adding textarea"
SQUARE, CIRCLE, TRIANGLE = (0.25, 0.42), (0.66, 0.34), (0.56, 0.76)  # in the first example
LEFT = "a red square is to the left of a circle"


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "pyshape", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
        process.terminate()


@pytest.fixture(scope="module")
def tabs():
    """One tab for each kind of screen, since opening one takes longer than most tests."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, timeout=TIMEOUT)
        yield browser.new_page(**DESKTOP), browser.new_page(**PHONE)


def opened(page, address):
    """A fresh page that raises no error and asks nothing of any other server."""
    faults = []
    watchers = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda r: r.url.startswith((address, "blob:", "data:")) or faults.append(r.url),
    }
    for event, watcher in watchers.items():
        page.on(event, watcher)
    page.set_default_timeout(TIMEOUT)
    page.goto(address)
    page.wait_for_function("() => document.querySelector('#claims')")  # it looks at each frame
    yield page
    for event, watcher in watchers.items():
        page.remove_listener(event, watcher)
    page.unroute_all()
    assert faults == []


@pytest.fixture
def page(tabs, address):
    yield from opened(tabs[0], address)


@pytest.fixture
def phone(tabs, address):
    yield from opened(tabs[1], address)


def verdict(page, index=0):
    return page.locator("#captions .verdict").nth(index)


def scene(page):
    return json.loads(unquote(page.evaluate("location.hash")[1:]))


def objects(page):
    return scene(page)["world"]["objects"]


def link(address, world, *captions):
    """As the first release wrote them."""
    listed = [{"text": text, "wanted": "true"} for text in captions]
    return f"{address}#{quote(json.dumps({'version': 1, 'world': world, 'captions': listed}))}"


def pixels(page, place):
    box = page.locator("#canvas").bounding_box()
    return box["x"] + place[0] * box["width"], box["y"] + place[1] * box["height"]


def place_of(page, selector):
    canvas, box = (page.locator(each).bounding_box() for each in ("#canvas", selector))
    return tuple(
        (box[axis] + box[side] / 2 - canvas[axis]) / canvas[side]
        for axis, side in (("x", "width"), ("y", "height"))
    )


def click(page, place):
    page.mouse.click(*pixels(page, place))


def drag(page, start, end):
    page.mouse.move(*pixels(page, start))
    page.mouse.down()
    page.mouse.move(*pixels(page, end), steps=2)
    page.mouse.up()


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    (x, y), (last_x, last_y) = pixels(page, start), pixels(page, end)
    for step in range(5):
        finger = {"x": x + (last_x - x) * step / 4, "y": y + (last_y - y) * step / 4}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def add_caption(page, text):
    page.fill(FIELD, text)
    press(page, "Enter")
    expect(page.locator(FIELD)).to_have_value("")


def frames(page):
    return page.locator("#handles .frame")


# ---- Looking ----


def test_it_opens_on_a_plain_scene_and_explains_it(page, address):
    expect(page.locator("#captions .verdict")).to_have_text(["true", "true", "false"])
    expect(page.locator("#summary")).to_have_text(
        "The red square is to the left of the blue circle."
    )
    expect(page.locator("#marks .witness")).to_have_count(2)
    expect(page.locator("#legend")).to_contain_text("decides the verdict")
    expect(page.locator("#map image")).to_have_count(0)
    assert page.locator("#canvas").bounding_box()["width"] > 600
    assert page.url == address


def test_the_page_starts_in_everyday_but_a_link_without_a_reading_is_strict(page, address):
    expect(page.locator("#readings [value=everyday]")).to_have_attribute("aria-pressed", "true")
    page.goto(link(address, {"objects": []}, "there is a square"))
    expect(page.locator("#readings [value=strict]")).to_have_attribute("aria-pressed", "true")


def test_the_theme_and_the_reading_outlast_a_reload(page):
    def lightness():
        return int(
            re.search(r"\d+", page.evaluate("getComputedStyle(document.body).background"))[0]
        )

    page.get_by_role("button", name="Close calls").click()
    expect(page.locator("#second-reading")).to_contain_text("Under the everyday reading")
    expect(verdict(page)).to_have_text("ambiguous")
    page.click("#readings [value=everyday]")
    page.click("#theme")
    page.reload()
    expect(verdict(page)).to_have_text("true")
    expect(page.locator("#theme")).to_have_attribute("aria-pressed", "true")
    assert lightness() < 50
    page.click("#theme")
    assert lightness() > 200


def test_everyday_text_shows_its_meaning_claims_and_unread_words(page):
    add_caption(page, "A cheerful red square, and two circles.")
    expect(verdict(page, 3)).to_have_text("false")
    expect(page.locator("#captions mark:not(.false)")).to_have_text("cheerful")
    expect(page.locator("#unread")).to_contain_text("cheerful")
    expect(page.locator("#meaning")).to_contain_text("there are exactly two circles")
    expect(page.locator("#claims li:has(.false)")).to_contain_text("two circles")
    add_caption(page, "What colour is the triangle?")
    expect(verdict(page, 4)).to_have_text("green")


def test_the_truth_map_or_a_hint(page):
    page.check("#show-map")
    expect(page.locator("#map-hint")).to_contain_text("Select one shape")
    click(page, SQUARE)
    expect(page.locator("#map image")).to_be_attached()
    expect(page.locator("#legend")).to_contain_text("with the red square there")
    picture = Image.open(io.BytesIO(page.locator("#canvas").screenshot()))
    true, false = (picture.getpixel((x, picture.height // 3)) for x in (20, picture.width - 20))
    assert true[1] > true[0] + 20 and false[0] > false[1] + 20
    click(page, TRIANGLE)
    expect(page.locator("#map-hint")).to_contain_text("Moving the green triangle never changes")
    expect(page.locator("#map image")).to_have_count(0)


# ---- The mouse ----


def test_the_verdict_follows_a_drag(page):
    page.mouse.move(*pixels(page, SQUARE))
    page.mouse.down()
    page.mouse.move(*pixels(page, (0.6, 0.1)))
    expect(verdict(page)).to_have_text("ambiguous")
    expect(page.locator("#summary")).to_contain_text("only slightly to the left of")
    page.mouse.move(*pixels(page, (0.9, 0.4)))
    page.mouse.up()
    expect(verdict(page)).to_have_text("false")
    page.click("#undo")
    expect(verdict(page)).to_have_text("true")
    expect(page.locator("#undo")).to_be_disabled()

    drag(page, CIRCLE, (CIRCLE[0] + 0.002, CIRCLE[1]))  # a click, with a pixel of jitter
    expect(page.locator("#selection-name")).to_have_text("The blue circle")
    expect(page.locator("#redo")).to_be_enabled()


def test_two_shapes_keep_their_spacing_at_an_edge(page):
    drag(page, (0.05, 0.1), (0.9, 0.55))
    expect(frames(page)).to_have_count(2)
    drag(page, CIRCLE, (0.01, 0.34))
    square, circle, _ = objects(page)
    assert (square["x"], circle["x"]) == pytest.approx((0, CIRCLE[0] - SQUARE[0]))


def test_undo_keeps_the_same_shape_selected(page):
    click(page, SQUARE)
    page.click("#forward")
    assert objects(page)[1]["shape"] == "square"
    page.click("#undo")
    page.click("#colors [value=cyan]")
    assert [item["color"] for item in objects(page)] == ["cyan", "blue", "green"]
    expect(page.locator("#colors [aria-pressed=true]")).to_have_attribute("value", "cyan")


def test_selecting_moves_no_control_and_takes_the_last_phrase_away(page):
    def places():
        script = "all => all.map(each => each.getBoundingClientRect().toJSON())"
        return page.locator("button:visible, input:visible, #canvas").evaluate_all(script)

    before = places()
    click(page, SQUARE)
    page.click("#describe")
    expect(page.locator("#phrase")).to_have_text("the square")
    assert places() == before
    click(page, CIRCLE)
    expect(page.locator("#phrase")).to_be_empty()


def test_new_shapes_can_be_seen_and_reached(page):
    page.click("#new")
    press(page, *"6" * 12)
    assert len(objects(page)) == 12
    for a, b in combinations(objects(page), 2):
        assert math.dist((a["x"], a["y"]), (b["x"], b["y"])) > (a["width"] + b["width"]) / 2
    page.click("#colors [value=black]")
    page.click("#backgrounds [value=black]")
    expect(page.locator("#marks .unseen")).to_have_count(1)
    expect(page.locator("#scene-hint")).to_contain_text("The black circle would not show")
    page.get_by_label("Add a cross").click()
    assert objects(page)[-1]["color"] == "red"
    page.locator("#size").fill("1")
    for grip in (".resize", ".rotate"):
        assert all(0.01 < share < 0.99 for share in place_of(page, f"#handles {grip}"))


# ---- Touch ----


def test_a_finger_moves_resizes_and_rotates(phone):
    swipe(phone, SQUARE, (0.9, 0.45))
    expect(verdict(phone)).to_have_text("false")
    swipe(phone, (0.9, 0.45), (0.3, 0.6))
    expect(verdict(phone)).not_to_have_text("false")
    assert phone.locator("#handles .resize .hit").bounding_box()["width"] >= 43.9
    x, y = place_of(phone, "#handles .resize")
    swipe(phone, (x, y), (2 * x - 0.3, 2 * y - 0.6))
    swipe(phone, place_of(phone, "#handles .rotate"), (0.7, 0.6))
    phone.wait_for_url(re.compile("rotation%22%3A(89|90|91)"))
    square = objects(phone)[0]
    assert [square[key] for key in ("x", "y", "width")] == pytest.approx([0.3, 0.6, 0.36], abs=0.02)
    assert phone.evaluate("scrollY") == 0
    phone.tap("#tabs [value=why]")  # the first tap after a quick drag counts
    expect(phone.locator("#summary")).to_be_visible()


def test_a_phone_shows_the_canvas_with_a_verdict(phone):
    for tab in ("shapes", "generate", "examples", "captions", "why"):
        phone.tap(f"#tabs [value={tab}]")
        shown = verdict(phone) if tab == "captions" else phone.locator("#current .verdict")
        expect(shown).to_be_in_viewport(ratio=0.99)
        expect(phone.locator("#canvas")).to_be_in_viewport(ratio=0.99)
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.tap("#flip")
    expect(phone.locator("#current .verdict")).to_have_text("false")
    expect(phone.locator("#flipped")).to_be_in_viewport(ratio=0.99)
    phone.tap("#tabs [value=captions]")
    phone.fill(FIELD, "a sqare is red")
    expect(phone.locator("#adding .note.error")).to_be_in_viewport(ratio=0.99)
    add_caption(phone, "There is a red square. " * 12)
    expect(verdict(phone, 3)).to_be_in_viewport(ratio=0.99)
    phone.tap("#tabs [value=why]")
    expect(phone.locator("#flip")).to_be_in_viewport(ratio=0.99)


# ---- The keyboard ----


def test_keys_edit_even_after_a_button(page):
    page.focus("#examples button:last-child")
    press(page, "Tab")
    expect(page.locator("#canvas")).to_have_css("outline-style", "solid")
    expect(page.locator("#canvas-keys")).to_be_visible()
    press(page, "Space")
    page.click("#colors [value=yellow]")
    press(page, "+", "r", "r", "Shift+R", "Shift+ArrowDown", "c")
    square = objects(page)[0]
    assert (square["rotation"], square["color"]) == (15, "magenta")
    assert (square["width"], square["y"]) == pytest.approx((0.198, 0.47))
    press(page, "Shift+N", "m", "Delete")
    assert [item["shape"] for item in objects(page)] == ["circle"]
    press(page, "Control+z", "?")
    expect(frames(page)).to_have_count(2)
    expect(page.locator("#keys")).to_contain_text("Rotate")


def test_a_held_key_is_one_step(page):
    press(page, "n")
    for _ in range(10):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    assert objects(page)[0]["x"] == pytest.approx(0.35)
    press(page, "Control+z")
    assert objects(page)[0]["x"] == SQUARE[0]
    expect(page.locator("#undo")).to_be_disabled()


# ---- Captions ----


def test_typing_goes_on_and_adds_each_caption_once(page):
    offers = page.locator("#adding [role=option]")
    press(page, "/", "Tab", "Tab")
    expect(page.locator("#word-list summary")).to_be_focused()  # no offer is a tab stop
    page.fill(FIELD, "there is a green tri")
    expect(offers.first).to_have_text("triangle")
    press(page, "Tab")
    page.dblclick("#adding .primary")
    expect(verdict(page, 3)).to_have_text("true")
    expect(page.locator(FIELD)).to_be_focused()
    page.keyboard.insert_text("no ")
    expect(offers.first).to_have_text("red")
    press(page, "ArrowDown", "ArrowDown", "Enter")
    page.click("#word-list summary")
    page.locator("#words").get_by_text("cross", exact=True).click()
    page.click("#adding .primary", position={"x": 45, "y": 15})
    expect(page.locator(FIELD)).to_have_value("")
    page.mouse.down(click_count=2)  # a slow double click, which finds the new row under it
    page.mouse.up(click_count=2)
    expect(page.locator(FIELD)).to_be_focused()
    texts = [caption["text"] for caption in scene(page)["captions"]]
    assert texts[3:] == ["there is a green triangle", "no blue cross"]


def test_a_mistake_offers_what_could_come_there(page):
    page.fill(FIELD, "a sqare is red")
    press(page, "Enter")
    expect(page.locator("#adding mark")).to_have_text("sqare")
    page.locator("#adding").get_by_role("option", name="square", exact=True).click()
    expect(page.locator(FIELD)).to_have_value("a square is red")
    page.fill(FIELD, "a red square is is a circle")
    expect(page.locator("#adding mark")).to_have_text("is")
    expect(page.locator("#adding .note")).to_contain_text("These could come there")
    expect(page.locator("#adding .note")).not_to_contain_text("column")
    page.locator("#adding [role=option]").first.click()
    expect(page.locator(FIELD)).to_have_value(LEFT)
    expect(page.locator("#captions li")).to_have_count(3)


def test_a_caption_is_edited_in_place(page):
    page.get_by_label("Edit caption").first.click()
    expect(page.locator("#captions textarea")).to_have_value(LEFT)
    press(page, *["Backspace"] * len("circle"), *"cross", "Enter")
    expect(verdict(page)).to_have_text("false")
    expect(page.locator("#captions .status").first).to_be_focused()
    page.locator("#captions .text").nth(1).dblclick()
    expect(page.locator("#captions textarea")).to_be_focused()
    press(page, "x", "Escape")
    page.get_by_label("Remove caption").last.click()
    expect(page.locator("#captions .text")).to_have_text(
        ["a red square is to the left of a cross", "the lowermost shape is a triangle"]
    )


# ---- Searches ----


def test_flip_names_and_marks_its_change_until_undo(page):
    page.click("#flip")
    expect(verdict(page)).to_have_text("false")
    expect(page.locator("#flipped")).to_have_text(re.compile(r"^\D*(red square|blue circle)\D*$"))
    expect(page.locator("#marks .changed, #marks .former")).to_have_count(2)
    page.click("#undo")
    expect(page.locator("#flipped")).to_be_empty()
    expect(page.locator("#marks .changed")).to_have_count(0)


def test_generated_worlds_go_with_their_wishes(page):
    page.click("#new")
    add_caption(page, "there are two shapes")
    page.click("#tabs [value=generate]")
    page.click("#generate")
    page.locator("#candidates button").first.click()
    expect(page.locator("#current .verdict")).to_have_text("true")
    expect(page.locator("#objects .shape")).to_have_count(2)
    page.click("#wishes [value=false]")
    expect(page.locator("#candidates button")).to_have_count(0)
    expect(page.locator("#generated")).to_be_empty()


def test_generate_can_draw_only_what_is_named(page):
    page.click("#new")
    add_caption(page, "a red circle and a blue square")
    page.click("#tabs [value=generate]")
    page.check("#only")
    expect(page.locator("#layouts [value=boxes]")).to_be_disabled()
    page.click("#generate")
    page.locator("#candidates button").first.click()
    expect(page.locator("#objects .shape")).to_have_count(2)
    expect(page.locator("#current .verdict")).to_have_text("true")


# ---- Files, links and the server ----


def test_boxes_are_drawn_judged_and_kept(page):
    page.set_input_files("#file", ROOT / "examples/boxes.json")
    expect(page.locator("#ground .box")).to_have_count(3)
    add_caption(page, "each box contains a yellow shape")
    expect(verdict(page, 3)).to_have_text("false")
    drag(page, (0.39, 0.45), (0.75, 0.42))
    expect(page.locator("#summary")).to_contain_text("middle box")
    click(page, (0.55, 0.57))
    page.click("#colors [value=yellow]")
    expect(verdict(page, 3)).to_have_text("true")
    page.click("#describe")
    expect(page.locator("#phrase")).to_contain_text("the ")
    assert len(scene(page)["world"]["boxes"]) == 3


def test_files(page, tmp_path):
    (world,) = pyshape.load_worlds(ROOT / "examples/groups.json")
    pyshape.save_worlds([world] * 600, tmp_path / "many.jsonl")
    (tmp_path / "bad.jsonl").write_text('\n\n{"objects": 3}\n')
    page.set_input_files("#file", tmp_path / "bad.jsonl")
    expect(page.locator("#file-note")).to_contain_text("bad.jsonl:3: objects")
    page.set_input_files("#file", tmp_path / "many.jsonl")
    expect(page.locator("#objects .shape")).to_have_count(7)
    page.check("#show-groups")
    expect(page.locator("#groups .group").first).to_be_attached()
    saved = {}
    for kind in ("save", "png", "svg"):
        page.click("#export")
        with page.expect_download() as download:
            page.click(f"#{kind}")
        saved[kind] = download.value.path()
    assert pyshape.load_worlds(saved["save"]) == (world,)
    assert (saved["png"].read_bytes()[:4], saved["svg"].read_bytes()[:4]) == (b"\x89PNG", b"<svg")


def test_an_old_link_opens_and_its_text_stays_text(page, address):
    text, world = "<img src=nothing><b>bold</b>", world_of(("cross", "red", 0.5, 0.5)).to_dict()
    page.goto(link(address, world, text, "there is a cross"))
    expect(page.locator("#captions .verdict")).to_have_text(["unread", "true"])
    expect(page.locator("#captions .text").first).to_have_text(text)
    expect(page.locator("main img, #captions b, #why b")).to_have_count(0)


def test_a_link_that_fails_is_kept(page, address):
    unknown = link(address, {"objects": [{"shape": "blob", "color": "red", "x": 0, "y": 0}]})
    for url, cause in ((unknown, "unknown shape 'blob'"), (unknown[:-9], "cut off")):
        page.goto(url)
        expect(page.locator("#banner")).to_contain_text(cause)
        assert page.evaluate("location.href") == url
    page.reload()
    expect(page.locator("#banner")).to_contain_text("cut off")
    assert page.evaluate("location.href") == url


def test_the_page_outlasts_a_lost_server(page):
    fades = "captions => captions.getAnimations().length"
    held = []
    page.route("**/api/verdicts", lambda route: held.append(route))  # at first it is only slow
    drag(page, SQUARE, (0.9, 0.4))
    assert page.locator("#captions").evaluate(fades) == 1
    page.route("**/api/vocabulary", lambda route: route.abort())
    while not held:
        page.wait_for_timeout(10)
    held[0].abort()
    expect(verdict(page)).to_have_text("offline")
    expect(page.locator("#summary")).to_be_empty()
    page.unroute_all()
    page.wait_for_function("() => !document.querySelector('#banner').textContent")
    expect(verdict(page)).to_have_text("false")
    assert page.locator("#captions").evaluate(fades) == 0

    url = page.evaluate("location.href")
    page.route("**/api/*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#banner")).to_contain_text("does not answer")
    page.unroute_all()
    page.wait_for_function("() => !document.querySelector('#banner').textContent")
    expect(verdict(page)).to_have_text("false")
    assert page.evaluate("location.href") == url


def test_a_shape_can_be_outlined(page):
    click(page, SQUARE)
    page.click("#outline")
    expect(page.locator("#objects .shape[fill=transparent]")).to_have_count(1)
    assert objects(page)[0]["outlined"]


# ---- Keeping work ----

SMALL = {"objects": [{"shape": "square", "color": "red", "x": 0.5, "y": 0.5}]}


def open_file(page, name, text):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def test_save_keeps_the_captions_the_reading_and_own_keys(page):
    open_file(page, "w.json", json.dumps(SMALL | {"id": 7, "backgroud": "red"}))
    expect(page.locator("#file-note")).to_contain_text("backgroud")
    page.click("#export")
    with page.expect_download() as download:
        page.click("#save")
    text = download.value.path().read_text()
    assert (json.loads(text)["id"], json.loads(text)["reading"]) == (7, "everyday")
    page.click("#new")
    open_file(page, "again.json", text)
    expect(page.locator("#captions .text").first).to_contain_text(LEFT)


def test_open_goes_through_the_rows_with_their_captions(page):
    rows = [{"caption": f"there is a {name}", "world": SMALL} for name in ("square", "circle")]
    open_file(page, "rows.jsonl", "\n".join(map(json.dumps, rows)))
    expect(page.locator("#captions .verdict")).to_have_text(["true"])
    page.click("#next")
    expect(page.locator("#page")).to_have_text("World 2 of 2")
    expect(page.locator("#captions .verdict")).to_have_text(["false"])


def test_back_returns_to_the_scene_before_an_example(page):
    add_caption(page, "there is a cross")
    page.get_by_role("button", name="Counting").click()
    page.go_back()
    expect(page.locator("#captions")).to_contain_text("there is a cross")


def test_a_long_paste_is_whole_and_its_false_words_are_marked(page):
    add_caption(page, "There is a red square. " * 30 + "There is a yellow cross.")
    expect(page.locator("#captions mark.false").last).to_contain_text("yellow cross")
    expect(page.locator("#claims .verdict").first).to_have_text("false")
    page.fill(FIELD, "a" * 4001)
    expect(page.locator("#adding-note")).to_contain_text("the limit is 4000")


def test_another_pencil_keeps_an_edit_which_is_then_wanted_true(page):
    page.get_by_label("Edit caption").nth(2).click()
    page.fill("#captions textarea", "there is a circle")
    page.get_by_label("Edit caption").first.click()
    assert scene(page)["captions"][2] == {"text": "there is a circle", "wanted": "true"}


def test_a_change_of_reading_marks_its_rows(page):
    page.get_by_role("button", name="Close calls").click()
    expect(verdict(page)).to_have_text("ambiguous")
    page.click("#readings [value=everyday]")
    expect(page.locator("#captions .changed").first).to_contain_text("was ambiguous")


def test_a_dozen_captions_leave_the_controls_in_sight(page, address):
    page.goto(link(address, SMALL, *(f"there are {n} squares" for n in range(2, 14))))
    expect(page.locator("#captions li")).to_have_count(12)
    expect(page.locator("#flip")).to_be_in_viewport()


def test_a_swipe_over_a_slider_changes_nothing(phone):
    phone.touchscreen.tap(*pixels(phone, SQUARE))
    phone.click("#tabs [value=shapes]")
    phone.locator("#size").scroll_into_view_if_needed()
    x, y = place_of(phone, "#size")
    swipe(phone, (x, y), (x, y - 0.3))
    expect(phone.locator("#size + span")).to_have_text("18%")
    expect(phone.locator("#undo")).to_be_disabled()


def test_a_handle_leaves_the_block_above_to_be_touched(phone, address):
    blocks = [("red", 0.6), ("blue", 0.5), ("green", 0.4), ("yellow", 0.7)]
    tower = [{"shape": "square", "color": c, "x": 0.5, "y": y, "width": 0.1} for c, y in blocks]
    phone.goto(link(address, {"objects": tower}))
    expect(phone.locator("#objects .shape")).to_have_count(4)
    for y, color in ((0.6, "red"), (0.47, "blue")):
        phone.touchscreen.tap(*pixels(phone, (0.5, y)))
        expect(phone.locator("#selection-name")).to_contain_text(color)


def test_a_dropped_picture_can_be_asked_about(page):
    script = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "drawing.svg"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(script, (ROOT / "examples" / "drawing.svg").read_text())
    expect(page.locator("#file-note")).to_have_text("Opened drawing.svg.")
    add_caption(page, "What color is the star?")
    expect(verdict(page, 3)).to_have_text("red")


@pytest.mark.parametrize(
    ("name", "question", "answer"),
    [("CLEVR", "How many cylinders are there?", "2"), ("Detections", "Is there a dog?", "yes")],
)
def test_other_domains_are_shown_and_can_be_asked_about(page, name, question, answer):
    page.get_by_role("button", name=name).click()
    add_caption(page, question)
    expect(verdict(page, 3)).to_have_text(answer)
    expect(page.locator("#fixed")).to_have_attribute("href", re.compile("^data:image/svg"))
    expect(page.locator("#flip")).to_be_disabled()
