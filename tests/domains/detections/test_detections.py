"""What captions mean of a detector's boxes."""

import copy
import gzip
import json
import random

import pytest
from support import ROOT, VALUES, by_facts

import pyshape

PARK = json.loads((ROOT / "examples" / "detections" / "park.json").read_text())


def box(label, left, top, right, bottom, **others):
    corners = {"xmin": left, "ymin": top, "xmax": right, "ymax": bottom}
    return {"label": label, "box": corners, **others}


def scene(*objects, **others):
    return pyshape.world_from_dict({"width": 100, "height": 100, "objects": [*objects], **others})


def false_among(texts, world):
    rows = pyshape.score([{"caption": text, "world": world} for text in texts])
    return [row["caption"] for row in rows if row["verdict"] == "false"]


def check(world, expected, **how):
    """By circuits, by plain clingo and by scoring."""
    texts = list(expected)
    assert {text: str(pyshape.evaluate(text, world, **how)) for text in texts} == expected
    assert by_facts(texts, world, **how) == [VALUES[each] for each in expected.values()]
    rows = pyshape.score([{"caption": text, "world": world} for text in texts], **how)
    assert {row["caption"]: row["verdict"] for row in rows} == expected
    assert all(pyshape.explain(text, world, **how).summary for text in texts)


def test_what_boxes_hold_is_judged_and_the_rest_is_undecided():
    expected = {
        "a photo of a brown dog left of a bench": "true",
        "A person on a bench and a dog to the left of the bench.": "true",
        "a dog without a frisbee": "true",
        "there are no vehicles": "true",
        "the dog is orange": "false",
        "a dog right of a bench": "false",
        "A fluffy cat sleeps under a tree.": "false",
        "A kitchen with a sofa and a window.": "false",
        "two girls": "false",
        "An empty street with no dogs.": "false",
        "no person is red": "ambiguous",
        "a dog under a tree": "ambiguous",
        "there is no tree": "ambiguous",
        "a girl": "ambiguous",
        "The dog is sitting.": "ambiguous",
        "a brown and white dog": "ambiguous",
        "a person riding a dog": "ambiguous",
        "the dog is behind the bench": "ambiguous",
        "a dog on the floor": "ambiguous",
        "a train station": "ambiguous",
        "A two year dog.": "ambiguous",
        "A dog beside a bench, with another next to it.": "ambiguous",
        "A person waiting for a bus.": "ambiguous",
        "A street empty of cars.": "ambiguous",
        "there is a bird": "ambiguous",
    }
    check(pyshape.world_from_dict(PARK), expected)


def test_no_thing_or_number_is_made_up_from_other_words():
    world = scene(
        box("kite", 40, 0, 60, 20),
        box("person", 30, 40, 45, 90),
        box("person", 55, 40, 70, 90),
        box("skis", 25, 85, 50, 95),
    )
    texts = [
        "A kite flies over two people.",
        "A bird shaped kite.",
        "A girl with a pony tail.",
        "A person on two skis.",
        "The kite string is long and a person is left of a person.",
    ]
    assert false_among(texts, world) == []
    assert pyshape.evaluate("There are over two people.", world) == "false"


def test_idioms_make_no_true_caption_false():
    world = scene(
        box("person", 5, 10, 25, 90),
        box("cell phone", 20, 12, 24, 20),
        box("giraffe", 40, 5, 60, 90),
        box("sandwich", 70, 80, 80, 90),
        box("sports ball", 90, 10, 95, 15),
    )
    texts = [
        "A guy talking on the phone.",
        "A sandwich cut in two.",
        "A person with eyes on the ball.",
        "A lady wearing oven mitts.",
        "The toilet is out of view.",
        "A man and a giraffe, each near a fence.",
        "A giraffe right of a person, all above a sandwich.",
    ]
    assert false_among(texts, world) == []
    check(scene(box("giraffe", 40, 5, 60, 90)), {"A giraffe and her baby.": "ambiguous"})


def test_a_pair_of_skis_or_scissors_is_one_box():
    world = scene(
        *(box("scissors", x, 5, x + 10, 20) for x in (0, 30)),
        *(box("skis", x, 50, x + 10, 90) for x in (0, 30, 60)),
    )
    true = ["two scissors", "two pairs of scissors", "three pairs of skis", "a pair of skis"]
    false = ["three pairs of scissors", "two pairs of skis"]
    check(world, dict.fromkeys(true, "true") | dict.fromkeys(false, "false"))


def test_words_that_need_care():
    world = scene(
        box("hot dog", 0, 0, 20, 20),
        box("teddy bear", 30, 0, 50, 20, color="Orange"),
        box("orange", 60, 0, 80, 20, color="green"),
    )
    true = ["a hot dog", "an orange teddy bear", "a green orange", "The teddy bear is orange."]
    false = ["a dog", "a bear", "an animal", "two oranges", "The orange is orange."]
    check(world, dict.fromkeys(true, "true") | dict.fromkeys(false, "false"))
    assert pyshape.ask("What is right of the teddy bear?", world) == "orange"


def test_prompts_as_people_write_them():
    world = scene(
        *(box("sheep", x, 50, x + 15, 60) for x in (0, 20, 40)), box("cow", 60, 9, 99, 60)
    )
    true = ["Nobody is there.", "The cow is the tallest animal.", "a sheep narrower than a cow"]
    true += ["From left to right: a sheep and a cow.", "a cow higher than a sheep"]
    true += ["a sheep on either side of a sheep"]
    false = ["ten sheep, 4k", "no cows, oil on canvas", "a pair of sheep", "someone near a cow"]
    false += ["From left to right: a cow and a sheep.", "a sheep taller than a cow"]
    unsure = ["a lone sheep", "two sheep, minimum", "two sheep, give or take"]
    for verdict, texts in {"true": true, "false": false, "ambiguous": unsure}.items():
        check(world, dict.fromkeys(texts, verdict))
    assert pyshape.adherence("ten sheep, 4k", world) == pyshape.adherence("ten sheep", world) < 1


def test_other_forms_of_a_detectors_result():
    columns = {"scores": [0.9, 0.1], "labels": ["cat", "dog"], "boxes": [[1, 2, 30, 40]] * 2}
    assert pyshape.adherence(["a cat", "a dog"], [columns] * 2) == [1, 0]
    assert pyshape.adherence("a dog", [box("dog", 0, 0, 9, 9, confidence=0.05)]) == 0
    for unnamed in (columns | {"labels": [17, 18]}, [box("LABEL_18", 0, 0, 9, 9)]):
        with pytest.raises(pyshape.InputError, match=r"objects\[0\]: label: .*id2label"):
            pyshape.adherence("a dog", unnamed)


def test_places_as_far_as_boxes_tell():
    world = scene(
        box("dining table", 5, 50, 60, 95),
        box("cup", 10, 60, 18, 70),
        box("cat", 30, 30, 55, 55),
        box("umbrella", 25, 5, 60, 35),
        box("chair", 62, 50, 80, 95),
        box("bird", 95, 0, 99, 4),
        box("dog", 85, 60, 99, 90),
    )
    true = ["a cup on a dining table", "a cat on a table", "a cat under an umbrella"]
    true += ["a chair next to a table", "a chair between a table and a dog"]
    false = [
        "a dining table on a cat",
        "a bird next to a cup",
        "a bird in a cup",
        "a bird touching a cat",
    ]
    undecided = {"the cat touches the dining table": "ambiguous"}
    check(world, dict.fromkeys(true, "true") | dict.fromkeys(false, "false") | undecided)


def test_having_goes_by_where_the_boxes_are():
    people = box("person", 0, 10, 20, 90), box("person", 70, 10, 90, 90)
    world = scene(*people, box("tie", 8, 25, 12, 45), box("dog", 40, 70, 55, 90))
    true = ["a person with a tie", "one person has a tie", "two people with one dog"]
    false = ["every person has a tie", "a person with a cat", "every person is without a tie"]
    undecided = dict.fromkeys(["a dog with a tie", "a person with no tie"], "ambiguous")
    check(world, dict.fromkeys(true, "true") | dict.fromkeys(false, "false") | undecided)


def test_what_is_at_the_foot_of_a_table_may_be_under_it():
    world = scene(box("dining table", 10, 50, 90, 95), box("cat", 40, 80, 60, 95))
    expected = dict.fromkeys(["a cat on a table", "a cat under a table"], "ambiguous")
    check(world, expected)


def test_scores_and_near_copies_go_by_margins():
    world = scene(
        box("dog", 10, 10, 50, 50, score=0.8),
        box("dog", 11, 10, 50, 51, score=0.9),
        box("cat", 60, 60, 90, 90, score=0.5),
        box("cow", 60, 10, 90, 40, score=0.2),
    )
    check(world, {"exactly one dog": "true", "a cat": "ambiguous", "a cow": "false"})
    lenient = pyshape.Margins(confident=0.5, detected=0.1, copy=1)
    check(world, {"two dogs": "true", "a cat": "true", "a cow": "ambiguous"}, margins=lenient)
    (row,) = pyshape.score([{"caption": "a dog", "world": world}])
    assert (row["coverage"], row["omitted"]) == (1, [])


def test_a_crowd_is_several_more():
    world = scene(box("person", 0, 0, 9, 20), box("person", 20, 0, 90, 40, iscrowd=1))
    check(
        world, {"at least three people": "true", "two people": "false", "nine people": "ambiguous"}
    )


def test_what_is_outside_the_classes_is_unknown():
    world = scene(box("dog", 0, 0, 30, 30), classes=["dog", "cat"])
    undecided = ["three people", "no people", "a person on a skateboard", "a dog left of a bench"]
    check(world, {"a cat": "false", "one dog": "true"} | dict.fromkeys(undecided, "ambiguous"))
    assert pyshape.ask("How many objects are there?", world) == "1" and len(world.objects) == 1


def test_any_label_is_a_noun():
    labels = ["Palm_Tree", "palm tree", "a photo of a man", "sofa", "red", "R2-D2", "<b>"]
    world = scene(*(box(label, 12 * at, 0, 12 * at + 9, 9) for at, label in enumerate(labels)))
    check(world, dict.fromkeys(["two palm trees", "a man", "a person", "a couch"], "true"))
    park = pyshape.world_from_dict(PARK)
    assert pyshape.evaluate_all(["a palm tree", "a dog"], [park, world]).tolist() == [
        [0, 1],
        [1, -1],
    ]
    rows = pyshape.score({"caption": "a palm tree", "world": each} for each in (park, world))
    assert [row["verdict"] for row in rows] == ["ambiguous", "true"]


def test_a_scene_may_give_actions_and_depth():
    pair = box("person", 10, 0, 40, 50), box("horse", 0, 30, 60, 90)
    world = scene(*pair, relations={"riding": [[0, 1]], "behind": [[1, 0]]})
    expected = {"a person riding a horse": "true", "the horse rides the person": "false"}
    check(world, expected | {"the person is in front of the horse": "true"})


def test_a_question_about_what_no_box_shows_has_no_answer():
    world = pyshape.world_from_dict(PARK)
    assert pyshape.ask("How many trees are there?", world) is None
    assert pyshape.ask("What is on the bench?", world) == "person"


@pytest.mark.slow
def test_a_scene_of_300_boxes_is_judged():
    corners = ((5 * (at % 20), 5 * (at // 20)) for at in range(300))
    world = scene(*(box("car" if x else "dog", x, y, x + 4, y + 4) for x, y in corners))
    assert pyshape.evaluate("exactly 15 dogs are left of a car", world) == "true"


def test_invented_and_omitted_kinds():
    texts = ["A woman throws a frisbee to her puppy.", "No cats, but a bench near a tree."]
    scores = pyshape.score([{"caption": text, "world": PARK} for text in texts])
    found = [(row["invented"], row["omitted"]) for row in scores]
    assert found == [(["frisbee"], ["bench"]), ([], ["dog", "person"])]
    shares = [scores.summary()[key] for key in ("invented", "texts_inventing", "omitted")]
    assert shares == [1 / 4, 1 / 2, 3 / 6]


def test_adherence_rises_as_a_picture_gets_nearer_to_its_prompt():
    def dogs(number, *others):
        return [*(box("dog", 10 * at, 0, 10 * at + 8, 8) for at in range(number)), *others]

    prompt = "a cinematic photo of four dogs"
    shares = [pyshape.adherence(prompt, dogs(number)) for number in range(7)]
    assert 0 == shares[0] < shares[1] < shares[3] < shares[4] == 1 > shares[5] > shares[6]
    crowded = dogs(4, box("cat", 50, 50, 60, 60))
    assert pyshape.adherence([prompt, f"{prompt} and no cat"], [crowded] * 2) == [1, 2 / 3]
    assert pyshape.adherence("a sunset", dogs(1)) is None


def rows_of(path):
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))


def share(verdict, pairs):
    rows = list(pyshape.score({"caption": text, "world": world} for text, world in pairs))
    return sum(row["verdict"] == verdict for row in rows) / len(rows)


@pytest.mark.slow
def test_the_templates_of_the_corpus(corpus):
    def templates(name):
        rows = rows_of(corpus / "detections" / f"{name}.jsonl.gz")
        return [(row["caption"], row["world"]) for row in rows if row["kind"] == "template"]

    swapped = copy.deepcopy(templates("spatial"))
    for first, second in (world["objects"] for _, world in swapped):
        first["label"], second["label"] = second["label"], first["label"]
    assert share("true", templates("spatial")) >= 0.97 and share("false", swapped) >= 0.97
    assert share("true", templates("counting")) >= 0.92


@pytest.mark.slow
def test_peoples_captions_in_the_corpus(corpus):
    folder = corpus / "detections"
    worlds = {
        each.names[0]: each for each in pyshape.load_worlds(folder / "coco-instances.json.gz")
    }
    with gzip.open(folder / "coco-captions.json.gz") as file:
        own = [(row["caption"], worlds[row["image_id"]]) for row in json.load(file)["annotations"]]
    rng = random.Random(0)
    others = [
        (text, rng.choice([w for w in worlds.values() if w is not mine])) for text, mine in own
    ]
    assert share("false", own) <= 0.12 and share("false", others) >= 0.85
