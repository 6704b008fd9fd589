"""A user's words in a dataset: labels are right, or the config is refused with its cause."""

import pytest

import pyshape

pytestmark = pytest.mark.usefixtures("short_blocks", "few_attempts")

ADDED = """
[attributes.material]
values = ["glass", "wooden"]
[relations.owning]
phrases = ["owned by"]
given = true
[properties.fragile]
given = true
"""
REDEFINED = """
[colors]
red = "#ff6000"
[shapes.square]
points = [[0, 0], [1, 0], [0.5, 1]]
"""
GIVEN_LEFT = '[relations.left]\nphrases = ["left of"]\ngiven = true'
TAKEN_RIGHT = '[relations.after]\nphrases = ["to the right of", "right of"]\ngiven = true'
TAKEN_RED = "[properties.red]\ngiven = true"
NOT_DRAWN = "a dataset cannot be about what is not drawn"


def dataset(words, folder, /, **keys):
    (folder / "words.toml").write_text(words)
    config = {"vocabulary": "words.toml", "objects": [4, 5], "size": 8, "variants": 1}
    return pyshape.Dataset(config | {"splits": {"train": 1}} | keys, 12)


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (ADDED, {"constructs": ["left", "class", "same_color", "predication"], "variants": 2}),
        (ADDED, {"task": "vqa", "constructs": ["left", "unique", "variety"]}),
        (ADDED, {"task": "describe", "constructs": ["existence"]}),
        (REDEFINED, {"constructs": ["predication"], "shapes": ["square", "circle"]}),
        (GIVEN_LEFT, {"constructs": ["right", "clause", "select_left"]}),
        (GIVEN_LEFT, {"task": "vqa", "constructs": ["clause"]}),
        (TAKEN_RIGHT, {"task": "minimal_pairs", "constructs": ["left"]}),
        (TAKEN_RED, {"constructs": ["existence"], "colors": ["blue", "green"]}),
    ],
    ids=lambda value: "-".join(value["constructs"]) if isinstance(value, dict) else "",
)
@pytest.mark.slow
def test_labels_are_right(words, keys, folder):
    dataset(words, folder, **keys).write("data", workers=1)
    assert pyshape.audit("data").problems == []


@pytest.mark.parametrize(
    ("words", "keys", "cause"),
    [
        ('base = "none"\n[attributes.kind]\nvalues = ["mug"]', {}, f"'none' .*{NOT_DRAWN}"),
        (ADDED, {"constructs": ["owning"]}, f"constructs: 'owning' .*{NOT_DRAWN}"),
        (ADDED, {"constructs": ["fragile"]}, f"constructs: 'fragile' .*{NOT_DRAWN}"),
        (ADDED, {"constructs": ["same_material"]}, f"'same_material' .*{NOT_DRAWN}"),
        (ADDED, {"captions": ["a square is glass"]}, rf"captions\[0\]: 'material' .*{NOT_DRAWN}"),
        (ADDED, {"preset": "existential", "words": ["glass"]}, f"words: .*{NOT_DRAWN}"),
        (GIVEN_LEFT, {"preset": "relational"}, f"constructs: 'left' .*{NOT_DRAWN}"),
        (TAKEN_RED, {"preset": "existential"}, "colors: .* 'red' another meaning"),
        ("[properties.box]\ngiven = true", {"preset": "boxes"}, "layout: .* need 'box'"),
    ],
)
def test_a_config_is_refused(words, keys, cause, folder):
    with pytest.raises(pyshape.InputError, match=cause):
        dataset(words, folder, **keys)
