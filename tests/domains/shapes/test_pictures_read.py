"""Pictures are read into worlds, and drawings earn what they show."""

import io
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

import pyshape

DRAWING = Path(__file__).parents[3] / "examples" / "drawing.svg"
CIRCLE = '<circle cx="30" cy="50" r="15" fill="red"/>'
SQUARE = '<rect x="60" y="35" width="30" height="30" fill="blue"/>'
PROMPT = "a red circle to the left of a blue square"


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'


def kinds(source):
    return sorted(f"{o.color} {o.shape}" for o in pyshape.world_from_dict(source).objects)


def saved(image, kind):
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def reward(reply, prompt=PROMPT):
    return pyshape.reward({"task": "draw", "caption": prompt}, reply)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<path d="M20 50a30 30 0 1 0 60 0a30 30 0 1 0-60 0" fill="tomato"/>', ["red circle"]),
        (
            '<g fill="red"><path d="M44 20h12v60H44z"/><path d="M20 44h60v12H20z"/></g>',
            ["red cross"],
        ),
        (
            '<defs><path id="a" d="M0 0h30L0 25z"/></defs><use href="#a" x="9" y="9"/>',
            ["black triangle"],
        ),
        (
            "<style>*{--a:hsl(120deg 100% 25%)} circle{fill:var(--a)}</style>" + CIRCLE,
            ["green circle"],
        ),
        ('<path d="M44 9h12v80H44zM25 30h50v12H25z"/>', ["black cross"]),
        (CIRCLE.replace("red", "brown"), ["brown circle"]),
        (CIRCLE.replace("red", "rebeccapurple"), ["purple circle"]),
        (CIRCLE.replace('"red"', '"none" stroke="red" stroke-dasharray="3 2"'), ["red circle"]),
        (SQUARE.replace("/>", ' rx="5" stroke="black"/>'), ["blue square"]),
        ('<path d="M10 50h80" stroke="blue" stroke-width="2"/>', ["blue rectangle"]),
        ('<polygon points="20,80 80,80 70,40 30,40" fill="red"/>', ["red unknown"]),
        (CIRCLE + CIRCLE.replace('"30"', '"50"'), ["red circle"] * 2),
        (CIRCLE + SQUARE.replace('"60"', '"33"'), ["blue square", "red circle"]),
        (CIRCLE.replace('"30"', '"5"'), ["red circle"]),
        ('<rect width="100" height="100" fill="navy"/>' + CIRCLE, ["red circle"]),
        (CIRCLE.replace("/>", ' opacity="0.01"/>') + CIRCLE.replace('"30"', '"300"'), []),
        (CIRCLE.replace('"15"', '"0.3"') + SQUARE.replace("blue", "white"), []),
        ('<text y="50" font-size="30">a red circle</text>', []),
    ],
)
def test_only_what_a_viewer_sees_of_an_svg_counts(body, expected):
    assert kinds(f"Here it is:\n```svg\n{svg(body)}\n```") == expected


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
@pytest.mark.parametrize("size", [96, 500, 2100])
def test_pixels_of_any_size_and_format(kind, size):
    image = Image.new("RGB", (size, size * 3 // 4), "#eeeeee")
    draw, unit = ImageDraw.Draw(image), size / 100
    draw.ellipse([10 * unit, 10 * unit, 45 * unit, 45 * unit], "steelblue")
    draw.regular_polygon((72 * unit, 45 * unit, 22 * unit), 5, 10, "orange")
    assert kinds(saved(image, kind)) == ["blue circle", "orange pentagon"]


def test_whether_two_circles_overlap():
    rng = random.Random(0)
    for overlaps in [True, False] * 6:
        image, radius = Image.new("RGB", (300, 300), "white"), rng.uniform(30, 55)
        apart = radius * (rng.uniform(0.6, 0.93) if overlaps else rng.uniform(1.07, 1.3))
        for x, color in ((150 - apart, "red"), (150 + apart, rng.choice(["red", "blue"]))):
            ImageDraw.Draw(image).circle((x, 150), radius, color)
        verdict = pyshape.evaluate("a circle overlaps a circle", pyshape.world_from_dict(image))
        assert verdict == str(overlaps).lower()


def test_our_own_pictures_read_back():
    for world in pyshape.generate("there is a shape", n=6, objects=8, style="clear", seed=1):
        assert kinds(pyshape.render(world, 320)) == kinds(world.to_dict())


def test_an_unknown_shape_is_undecided_and_survives_a_file(tmp_path):
    seen = pyshape.world_from_dict(svg('<path d="M20 80h60L70 40H30z" fill="tomato"/>'))
    pyshape.save_worlds(seen, tmp_path / "world.json")
    for world in (
        seen,
        pickle.loads(pickle.dumps(seen)),
        *pyshape.load_worlds(tmp_path / "world.json"),
    ):
        captions = [
            "there is a red shape",
            "there is a square",
            "there is no circle",
            "a shape is blue",
        ]
        verdicts = [pyshape.evaluate(each, world) for each in captions]
        assert verdicts == ["true", "ambiguous", "ambiguous", "false"]
        assert world.to_dict()["objects"][0]["rgb"] == "#ff6347"
        assert "shape" in str(pyshape.explain("there is a square", world))


def test_places_are_those_of_a_frame_that_is_not_square():
    wide = '<svg viewBox="0 0 400 100"><circle cx="20" cy="15" r="10" fill="red"/></svg>'
    assert (
        pyshape.evaluate("a circle is in the top left corner", pyshape.world_from_dict(wide))
        == "true"
    )


def test_rows_and_the_report_take_pictures(tmp_path):
    from pyshape.cli import main

    texts = [("A red star is inside a circle.", str(DRAWING)), ("There is a star.", svg(CIRCLE))]
    rows = tmp_path / "rows.jsonl"
    rows.write_text("".join(json.dumps({"caption": c, "world": w}) + "\n" for c, w in texts))
    assert [row["verdict"] for row in pyshape.score(rows)] == ["true", "false"]
    by_name = pyshape.score([{"caption": texts[0][0], "image": "drawing"}], worlds=DRAWING)
    assert next(by_name)["verdict"] == "true"
    CliRunner().invoke(main, ["score", str(rows), "-o", str(tmp_path / "report.html")])
    assert (tmp_path / "report.html").read_text().count("as it was given") == 2


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (lambda: saved(Image.new("1", (9000, 9000)), "png"), "8,192 pixels"),
        (lambda: saved(Image.new("RGB", (99, 99)), "png")[:60], "damaged"),
        (lambda: b"hello", "no SVG, PNG, JPEG or WebP"),
        (lambda: svg("\n<g>"), "line 2"),
        (lambda: svg(CIRCLE * 6000), "5,000 elements"),
        (lambda: svg("<style>circle:nth-child(2){fill:red}</style>"), "not read"),
        (
            lambda: Image.fromarray(
                np.random.default_rng(0).integers(0, 255, (99, 99, 3), np.uint8)
            ),
            "detections",
        ),
    ],
)
def test_refusals(source, message):
    with pytest.raises(pyshape.InputError, match=message):
        pyshape.world_from_dict(source())


def test_an_svg_opens_no_other_file(tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "other.png")
    assert kinds(svg(f'<image href="{tmp_path}/other.png" x="9" width="50" height="50"/>')) == []


def test_only_the_whole_prompt_earns_1():
    assert reward(svg(CIRCLE) + " or rather " + svg(CIRCLE + SQUARE)) == 1
    wrong_side = reward(svg(CIRCLE + SQUARE), PROMPT.replace("left", "right"))
    assert 0.6 >= wrong_side > reward(svg(CIRCLE)) > reward(svg("")) == 0
    assert reward(svg(CIRCLE + SQUARE), "a wavy red circle and a blue square") < 1


@pytest.mark.parametrize(
    "prompt",
    [
        f"{PROMPT}, like a wagon",
        f"a flag: {PROMPT}",
        "a cart made of a red circle wheel and a blue square",
    ],
)
def test_likenesses_are_left_out(prompt):
    assert reward(svg(CIRCLE + SQUARE), prompt) == 1


def test_a_drawing_with_everything_earns_little():
    dots = (
        f'<circle cx="{5 + 8 * i}" cy="9" r="3" fill="hsl({30 * i},90%,45%)"/>' for i in range(12)
    )
    assert reward(svg(CIRCLE + SQUARE + "".join(dots))) < 0.1


_LAUGHS = "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 9 + "</g>" for n in range(1, 12))


@pytest.mark.parametrize(
    "reply",
    [
        None,
        "<svg",
        "<svg>" * 50_000,
        svg(f'<circle id="g0" r="9"/>{_LAUGHS}'),
        svg("<g>" * 900 + CIRCLE + "</g>" * 900),
        '<!DOCTYPE svg [<!ENTITY a "aa">]>' + svg("&a;"),
        '<svg viewBox="0 0 nan 1e99"><use id="a" href="#a"/></svg>',
        svg("\ud800\0"),
    ],
    ids=range(8),
)
def test_a_broken_reply_earns_0(reply):
    assert reward(reply) == 0


@pytest.mark.slow
def test_the_presets_own_solutions_earn_1():
    rows = list(pyshape.Dataset({"preset": "draw", "constructs": ["inside"], "chat": True}, 3))
    assert [pyshape.reward(row, row["completion"]) for row in rows] == [1] * 3


def test_a_speck_makes_no_claim_true():
    assert reward(svg(SQUARE + CIRCLE.replace('"15"', '"1"')), "a red circle") == 0


def test_a_target_of_two_colours_is_three_circles():
    rings = zip((40, 28, 14), ("red", "yellow", "red"), strict=True)
    body = "".join(f'<circle cx="50" cy="50" r="{r}" fill="{color}"/>' for r, color in rings)
    assert kinds(svg(body)) == ["red circle", "red circle", "yellow circle"]


def test_a_broken_picture_in_a_folder_costs_only_its_rows(tmp_path):
    (tmp_path / "good.svg").write_text(svg(CIRCLE))
    (tmp_path / "bad.svg").write_text("<svg")
    rows = [{"caption": "there is a circle", "image": name} for name in ("bad.svg", "good")]
    assert [row["verdict"] for row in pyshape.score(rows, worlds=tmp_path)] == ["invalid", "true"]
