"""Tests of the reader that need no labels: change a text, and see what that does to its meaning.

They run on a seeded sample. With PYSHAPE_WHOLE_CORPUS=1 they run on every text, for some minutes.
"""

import os
import random
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from operator import mul

import pytest
from idle_words import IDLE, SAME_AS_OPPOSITE, is_listed
from mutations import as_read, corpus_texts, deletions, logic_of, mangled, swaps
from random_worlds import random_boxed_worlds, random_worlds
from templates import (
    TEMPLATES,
    WORDS,
    alike_scenes,
    filled,
    paraphrases,
    template_texts,
    vocabulary_of,
)

import pyshape

pytestmark = pytest.mark.filterwarnings("ignore::pyshape.InputWarning")

IS_WHOLE = os.environ.get("PYSHAPE_WHOLE_CORPUS") == "1"
SCENES = 60 if IS_WHOLE else 8

_OPPOSITES = """more/fewer more/less most/least many/few all/no every/no each/no some/no all/none
    both/neither either/neither and/or with/without if/unless is/isn't are/aren't does/doesn't
    one/two two/three four/five six/seven 1/2 2/3 4/5 half/all twice/half odd/even first/last
    second/third same/different left/right leftmost/rightmost top/bottom topmost/bottommost
    upper/lower higher/lower highest/lowest above/below over/under inside/outside near/far
    closer/farther closest/farthest nearest/farthest horizontal/vertical row/column
    horizontally/vertically large/small big/little bigger/smaller larger/smaller greater/smaller
    biggest/smallest largest/smallest majority/minority true/false always/never red/blue
    green/yellow black/white cyan/magenta circle/square circles/squares triangle/cross
    triangles/crosses glass/steel mug/plate mugs/plates"""
_PAIRS = [pair.split("/") for pair in _OPPOSITES.split()]
OPPOSITES = {second: first for first, second in reversed(_PAIRS)} | dict(reversed(_PAIRS))

# In "it is false that A, and B", B is stated.
_NEW_CLAUSE = re.compile(r", (and|while|but) |[;.] ")


def sample(items, count):
    return items if IS_WHOLE else random.Random(0).sample(items, count)


@pytest.fixture(params=["templates", "corpus"])
def texts(request):
    if request.param == "templates":
        return template_texts()
    return corpus_texts(request.getfixturevalue("corpus"))


def those_read(texts, count):
    return [*filter(None, map(as_read, sample(texts, count)))]


@pytest.fixture
def require(request):
    """Takes whether each check passed, by its description. `pytest -s` shows the counts."""

    def all_pass(checks):
        failed = [check for check, passed in checks.items() if not passed]
        print(f"\n{request.node.name}: {len(checks)} checks, {len(failed)} fail")
        assert checks
        assert not failed, "\n".join(failed)

    return all_pass


@cache
def verdicts(text, kind):
    """+1, 0 or -1 in each of the kind's scenes, or None if the text is refused."""
    scenes = alike_scenes(kind, SCENES)
    with suppress(pyshape.CaptionError):
        if text.sentence.endswith("?"):
            answers = [pyshape.ask(text.sentence, each) for each in scenes]
            return [{"yes": 1, None: 0, "no": -1}.get(each, each) for each in answers]
        caption = pyshape.parse(text.sentence, vocabulary=text.vocabulary)
        return pyshape.evaluate_all(caption, scenes, reading="everyday")[0].tolist()
    return None


def test_a_word_that_can_be_deleted_claims_nothing(texts, require):
    changes = [change for text in those_read(texts, 8) for change in deletions(text)]
    require({str(each): each.alters_logic or is_listed(each, IDLE) for each in changes})


def test_an_opposite_changes_the_logic(texts, require):
    changes = [change for text in those_read(texts, 8) for change in swaps(text, OPPOSITES)]
    require({str(each): each.alters_logic or is_listed(each, SAME_AS_OPPOSITE) for each in changes})


def test_a_denial_turns_the_verdict(texts, require):
    """Or is unread. It may leave a verdict open, as its scope can be in doubt."""
    shapes = [*random_worlds(SCENES, 1), *alike_scenes("shapes", SCENES)]
    boxes = [*random_boxed_worlds(SCENES, 1), *alike_scenes("boxes", SCENES)]
    pairs, checks = defaultdict(list), {}
    for text in those_read(texts, 8):
        denial = text.reworded(f"It is false that {text.sentence[0].lower()}{text.sentence[1:]}")
        is_one_clause = not (text.before or _NEW_CLAUSE.search(text.sentence))
        if is_one_clause and logic_of(denial):
            pairs[text.vocabulary] += [str(text), str(denial)]
    for vocabulary, captions in pairs.items():
        is_own = vocabulary is vocabulary_of("kitchen")
        scenes = alike_scenes("kitchen", SCENES) if is_own else shapes + boxes
        truths = pyshape.evaluate_all(captions, scenes, vocabulary=vocabulary, reading="everyday")
        for denial, products in zip(captions[1::2], truths[::2] * truths[1::2], strict=True):
            checks[denial] = 1 not in products
    require(checks)


def test_paraphrases_agree(require):
    """One may be refused, or be open in a scene, as "all" is where there are none."""
    checks = {}
    for kind, texts in sample(paraphrases(), 7):
        read = [text for text in texts if verdicts(text, kind)]
        for other in read[1:]:
            products = set(map(mul, verdicts(read[0], kind), verdicts(other, kind)))
            checks[f"{read[0]} = {other}"] = products - {0} == {1}
    require(checks)


def test_a_construction_works_for_every_kind_of_noun(require):
    checks = {}
    for template in sample(TEMPLATES, 10):
        texts = {kind: text for kind in WORDS if (text := filled(template, kind))}
        shapes = texts.pop("shapes")
        expected = verdicts(shapes, "shapes")
        for kind, text in texts.items():
            found = verdicts(text, kind)
            outcome = "differs from" if found and expected else "is not read like"
            checks[f"{text} {outcome} {shapes}"] = found == expected
    require(checks)


def test_a_mangled_text_is_read_or_refused(texts, require):
    rng, checks = random.Random(0), {}
    for original in sample(texts, 4) + sample(template_texts(questions=True), 2):
        text = mangled(original, texts, rng)
        is_own = text.vocabulary is vocabulary_of("kitchen")
        scene = alike_scenes("kitchen" if is_own else "shapes", SCENES)[0]
        try:
            with suppress(pyshape.CaptionError):
                job = pyshape.ask if original.sentence.endswith("?") else pyshape.evaluate
                job(str(text), scene, vocabulary=text.vocabulary)
            list(
                pyshape.score([{"caption": str(text), "world": scene}], vocabulary=text.vocabulary)
            )
            checks[str(text)] = True
        except Exception as error:
            checks[f"{str(text)!r} raises {error!r}"] = False
    require(checks)
