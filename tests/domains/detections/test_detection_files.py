"""The files of detectors and of COCO, and pictures of them."""

import json

import pytest
from PIL import Image
from support import cli, json_rows

import pyshape

DOG = {"score": 0.9, "label": "dog", "box": {"xmin": 10, "ymin": 20, "xmax": 30, "ymax": 40}}
CAT = {"score": 0.9, "label": "cat", "box": {"xmin": 60, "ymin": 20, "xmax": 90, "ymax": 40}}
ANNOTATIONS = [
    {"image_id": 7, "category_id": 18, "bbox": [10, 20, 20, 20]},
    {"image_id": 7, "category_id": 17, "bbox": [60, 20, 30, 20]},
]
COCO = {
    "images": [{"id": n, "file_name": f"00{n}.jpg", "width": 100, "height": 50} for n in (7, 8)],
    "categories": [{"id": 18, "name": "dog"}, {"id": 17, "name": "cat"}],
    "annotations": ANNOTATIONS,
}


def verdicts(path, caption="a dog is left of a cat"):
    result = cli("eval", path, caption, "--json")
    assert result.exit_code == 0, result.output
    return [row["verdict"] for row in json_rows(result)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (json.dumps([DOG, CAT], indent=1), ["true"]),
        (json.dumps([[], [DOG, CAT], [], [DOG]]), ["false", "true", "false", "false"]),
        (f"[]\n{json.dumps([DOG, CAT])}\n", ["false", "true"]),
        (f"{json.dumps(DOG)}\n{json.dumps(CAT)}\n", ["true"]),
        (json.dumps({"width": 9, "height": 9, "objects": []}), ["false"]),
        (json.dumps(COCO), ["true", "false"]),
        (json.dumps([each | {"score": 0.9} for each in ANNOTATIONS]), ["true"]),
    ],
    ids=["pipeline", "batch", "lines", "a box a line", "empty", "annotations", "results"],
)
def test_each_form_of_json(folder, text, expected):
    (folder / "boxes.json").write_text(text)
    assert verdicts("boxes.json") == expected
    pyshape.save_worlds(pyshape.load_worlds("boxes.json"), "saved.jsonl")
    assert verdicts("saved.jsonl") == expected


def test_a_label_anywhere_in_a_file_is_one_that_the_detector_can_find(folder):
    scenes = [{"objects": [DOG]}, {"objects": [DOG | {"label": "tree"}]}]
    (folder / "boxes.jsonl").write_text("\n".join(map(json.dumps, scenes)))
    assert verdicts("boxes.jsonl", "there is a tree") == ["false", "true"]


@pytest.mark.parametrize(
    ("name", "names", "numbers"),
    [
        ("notes.md", "", (16, 15)),
        ("labels/classes.txt", "dog\ncat\n", (0, 1)),
        ("data.yaml", "names:\n  4: dog\n  9: cat\n", (4, 9)),
        ("data.yaml", "names: [cat, dog]\n", (1, 0)),
    ],
)
def test_yolo(folder, name, names, numbers):
    (folder / "labels").mkdir()
    (folder / name).write_text(names)
    dog, cat = numbers
    (folder / "labels/a.txt").write_text(
        f"{dog} .2 .5 .2 .2 0.9\r\n\r\n{cat} .6 .4 .9 .4 .8 .6\r\n"
    )
    (folder / "labels/b.txt").write_text("")
    assert verdicts("labels") == ["true", "false"] and verdicts("labels/a.txt") == ["true"]
    rows = pyshape.score([{"caption": "a dog", "file_name": "images/b.jpg"}], worlds="labels")
    assert [row["verdict"] for row in rows] == ["false"]


def test_rows_find_their_scene_by_id_or_name(folder):
    (folder / "coco.json").write_text(json.dumps(COCO))
    (folder / "rows.csv").write_text("image_id;caption\n8;a dog\n007.jpg;a dog\n9;a dog\n")
    result = cli("score", "rows.csv", "--worlds", "coco.json", "--json")
    assert [row["verdict"] for row in json_rows(result)] == ["false", "true", "invalid"]
    assert "rows.csv:4: image_id: no scene has the id or name '9'" in result.stderr


def with_dog(**fields):
    return json.dumps({"width": 100, "height": 50, "objects": [CAT, DOG | fields]})


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("a.json", with_dog(box=DOG["box"] | {"xmin": 31}), "objects[1]: box: xmin is 31"),
        ("a.json", with_dog(box=DOG["box"] | {"ymax": 90}), "objects[1]: box: it is outside"),
        ("a.json", with_dog(box=DOG["box"] | {"xmax": float("nan")}), "box: xmax: expected"),
        ("a.json", with_dog(box=dict.fromkeys(DOG["box"], 0.5)), "seems to be in shares"),
        ("a.json", with_dog(box=None, bbox=[1, 2, 3, 4]), "bbox: some tools list corners"),
        ("a.json", with_dog(score=97), "objects[1]: score: expected a number from 0 to 1"),
        ("a.json", json.dumps({"objects": [{"box": DOG["box"]}]}), "objects[0]: label: expected"),
        ("a.json", with_dog(label=3), "objects[1]: label: expected a name"),
        ("a.json", json.dumps([ANNOTATIONS[0] | {"category_id": 12}]), "[0]: category_id"),
        ("a.json", json.dumps(COCO | {"images": []}), "no image has the id 7"),
        ("a.txt", "16 .2 .5 .2 .2\n80 .2 .5 .2 .2", "a.txt:2: no class has the number 80"),
        ("a.txt", "16 20 50 20 20", "a.txt:1: expected shares"),
        ("a.txt", "16 .2 .5 -.02 .2", "a.txt:1: a width or a height is below 0"),
    ],
)
def test_a_bad_box_is_refused_with_its_place(folder, name, text, problem):
    (folder / name).write_text(text)
    result = cli("eval", name, "a dog")
    assert result.exit_code == 2 and problem in result.stderr and not result.stdout


def test_boxes_are_drawn_over_their_photograph(folder):
    (folder / "photos").mkdir()
    Image.new("RGB", (100, 50), "#00ff00").save(folder / "photos/007.jpg")
    (folder / "coco.json").write_text(json.dumps(COCO))
    cli("render", "coco.json", "--world", 0, "--images", "photos", "--size", 100, "-o", "a.png")
    picture = Image.open("a.png")
    assert picture.getpixel((50, 5)) == (0, 0, 0) and picture.getpixel((50, 35))[1] > 250
    assert picture.getpixel((10, 60)) != picture.getpixel((50, 35))  # the dog's box
    (folder / "rows.csv").write_text("image_id,caption\n7,a dog right of a cat\n")
    cli("score", "rows.csv", "--worlds", "coco.json", "--images", "photos", "-o", "a.html")
    page = (folder / "a.html").read_text()
    assert "data:image/jpeg" in page and ">dog</text>" in page and ">0</text>" in page


def test_a_scene_cannot_name_a_photograph_outside_its_folder(folder):
    Image.new("RGB", (100, 50), "red").save(folder / "private.png")
    (folder / "run").mkdir()
    for at, name in enumerate(("../private.png", str(folder / "private.png"))):
        (folder / "run/a.json").write_text(json.dumps({"file_name": name, "objects": [DOG]}))
        assert cli("render", "run/a.json", "-o", f"{at}.svg").exit_code == 0
        assert "<image" not in (folder / f"{at}.svg").read_text()
