"""Sentences from templates, for three kinds of noun, and scenes that are alike in all three.

Nothing here comes from the grammar. In a template, N is a noun, P and Q are what tells one of them
from another, M is a second noun, and R is a verb that relates two things.
"""

import random
from functools import cache
from pathlib import Path
from string import Template

from mutations import Text

import pyshape

_WORDS = {
    "shapes": """N=circle; Ns=circles; M=square; Ms=squares; PN=red circle; PNs=red circles;
        QN=blue circle; QNs=blue circles; isP=is red; areP=are red; isQ=is blue; areQ=are blue;
        isntP=is not red; arentP=are not red; P=red; Q=blue; attribute=color;
        Rs=touches; R=touch; Red=touched; Ring=touching""",
    "boxes": """N=box; Ns=boxes; PN=box with a circle; PNs=boxes with a circle;
        QN=box with a square; QNs=boxes with a square; isP=contains a circle;
        areP=contain a circle; isQ=contains a square; areQ=contain a square;
        isntP=does not contain a circle; arentP=do not contain a circle""",
    "kitchen": """N=mug; Ns=mugs; M=plate; Ms=plates; PN=glass mug; PNs=glass mugs;
        QN=steel mug; QNs=steel mugs; isP=is glass; areP=are glass; isQ=is steel; areQ=are steel;
        isntP=is not glass; arentP=are not glass; P=glass; Q=steel; attribute=material;
        Rs=touches; R=touch; Red=touched; Ring=touching""",
}
WORDS = {
    kind: dict(each.strip().split("=") for each in words.split(";"))
    for kind, words in _WORDS.items()
}

# The sentences of one entry mean the same, and a question is answered as they are judged.
_PARAPHRASES = """
there is a $PN = a $N $isP = at least one $N $isP = some $N $isP = there is a $N that $isP
    = it is not true that no $N $isP = is there a $PN? = are there any $PNs?
no $N $isP = there are no $PNs = none of the $Ns $areP = there isn't a $PN = not a single $N $isP
    = there are zero $PNs = not a single $N $isP = there aren't any $PNs = are there no $PNs?
every $N $isP = all $Ns $areP = each $N $isP = all of the $Ns $areP = each of the $Ns $isP
    = there is no $N that $isntP = is it true that every $N $isP?
not every $N $isP = not all $Ns $areP = some $N $isntP = at least one $N $isntP
    = there is a $N that $isntP = is there a $N that $isntP?
exactly two $Ns $areP = there are exactly two $PNs = the number of $PNs is two
    = exactly two of the $Ns $areP = precisely 2 $Ns $areP = are there exactly two $PNs?
exactly one $N $isP = there is only one $PN = there is a single $PN = just one $N $isP
    = one and only one $N $isP = is there exactly one $PN?
at least two $Ns $areP = two or more $Ns $areP = more than one $N $isP
    = no fewer than two $Ns $areP = there are at least two $PNs = are there at least two $PNs?
at most two $Ns $areP = no more than two $Ns $areP = fewer than three $Ns $areP
    = two or fewer $Ns $areP = there are not more than two $PNs = are there at most two $PNs?
two or three $Ns $areP = between two and three $Ns $areP = there are either two or three $PNs
    = at least two but at most three $Ns $areP
most $Ns $areP = more than half of the $Ns $areP = the majority of the $Ns $areP
    = most of the $Ns $areP = over half of the $Ns $areP
exactly half of the $Ns $areP = half of the $Ns $areP = 50% of the $Ns $areP
all but one of the $Ns $areP = exactly one $N $isntP = all $Ns but one $areP
    = every $N except one $isP
there are more $PNs than $QNs = there are fewer $QNs than $PNs = $PNs outnumber $QNs
    = $QNs are outnumbered by $PNs = the number of $PNs is greater than the number of $QNs
    = are there more $PNs than $QNs?
there are no more $PNs than $QNs = there are at least as many $QNs as $PNs
    = there are at most as many $PNs as $QNs = $PNs do not outnumber $QNs
there are as many $PNs as $QNs = the number of $PNs equals the number of $QNs
    = there are equally many $PNs and $QNs = are there as many $PNs as $QNs?
there are twice as many $PNs as $QNs = there are half as many $QNs as $PNs
there is an odd number of $PNs = the number of $PNs is odd = the number of $PNs is not even
    = is the number of $PNs odd?
a $N $isP and a $N $isQ = there is a $PN and there is a $QN = there is both a $PN and a $QN
    = there is not only a $PN but also a $QN = there is a $PN as well as a $QN
a $N $isP or a $N $isQ = there is a $PN or a $QN = either a $N $isP or a $N $isQ
    = a $N $isP unless a $N $isQ = if no $N $isP then a $N $isQ
no $N $isP and no $N $isQ = there is neither a $PN nor a $QN = there are no $PNs and no $QNs
    = no $N $isP or $isQ
there is a $PN but no $QN = a $N $isP but no $N $isQ = although no $N $isQ, a $N $isP
if there is a $PN, there is a $QN = there is a $QN if there is a $PN
    = there is a $PN only if there is a $QN = no $N $isP or a $N $isQ
every $N $isP or $isQ = every $N that $isntP $isQ = each $N either $isP or $isQ
only $Ns are $P = every $P thing is a $N = nothing but $Ns are $P
a $N is anything but $P = a $N isn't $P = there is a non-$P $N
no $N is $P or $Q = every $N is neither $P nor $Q
the $M is $P = the $attribute of the $M is $P = the $M's $attribute is $P = is the $M $P?
a $N has the same $attribute as the $M = the $M has the same $attribute as a $N
    = does a $N have the same $attribute as the $M?
a $PN $Rs a $M = a $M is $Red by a $PN = there is a $M that a $PN $Rs = a $PN is $Ring a $M
    = there is a $PN $Ring a $M = does a $PN $R a $M? = is a $M $Red by a $PN?
no $PN $Rs a $M = no $M is $Red by a $PN = no $PN $Rs any $M = there is no $PN that $Rs a $M
the $M $Rs every $PN = every $PN is $Red by the $M = the $M $Rs all $PNs
    = does the $M $R every $PN?
the $M does not $R a $PN = the $M $Rs no $PN = the $M doesn't $R any $PN
the $M $Rs exactly two $Ns = exactly two $Ns are $Red by the $M = does the $M $R exactly two $Ns?
every $N that $Rs a $M $isP = all $Ns $Ring a $M $areP = if a $N $Rs a $M, it $isP
"""

# Of shapes alone. "A is AHEAD B" says what "B is BACK A" does.
_CONVERSES = """left of/right of, to the left of/to the right of, above/below,
    higher than/lower than, bigger than/smaller than, larger than/smaller than,
    behind/in front of, next to/next to, far from/far from, covering/covered by"""
_WITH_CONVERSES = """
a $PN is $AHEAD a $M = a $M is $BACK a $PN = there is a $PN $AHEAD a $M = is a $PN $AHEAD a $M?
no $PN is $AHEAD a $M = no $M is $BACK a $PN = there isn't a $PN that is $AHEAD a $M
the $M is $AHEAD every $PN = every $PN is $BACK the $M = is the $M $AHEAD every $PN?
"""


@cache
def vocabulary_of(kind):
    if kind == "kitchen":
        return pyshape.load_vocabulary(Path(__file__).parent / "english/domains/kitchen.toml")
    return pyshape.parse("there is a shape").vocabulary


def _entries(table):
    return [line.split(" = ") for line in table.replace("\n    ", " ").strip().splitlines()]


def filled(template, kind, **more):
    """None if that kind of noun has no word for a slot."""
    template, words = Template(template), WORDS[kind] | more
    if set(template.get_identifiers()) <= set(words):
        return Text(template.substitute(words), vocabulary_of(kind))
    return None


TEMPLATES = [template for entry in _entries(_PARAPHRASES) for template in entry]


@cache
def paraphrases():
    """Pairs of a kind of noun and the texts that mean the same."""
    found = [
        (kind, [filled(template, kind) for template in entry])
        for entry in _entries(_PARAPHRASES)
        for kind in WORDS
    ]
    for ahead, back in (pair.strip().split("/") for pair in _CONVERSES.split(",")):
        for entry in _entries(_WITH_CONVERSES):
            texts = [filled(each, "shapes", AHEAD=ahead, BACK=back) for each in entry]
            found.append(("shapes", texts))
    return [(kind, texts) for kind, texts in found if all(texts)]


def template_texts(questions=False):
    texts = (text for _, texts in paraphrases() for text in texts)
    return [text for text in dict.fromkeys(texts) if text.sentence.endswith("?") == questions]


@cache
def alike_scenes(kind, count):
    """One to five Ns, each P, Q or neither, and one M that touches up to two of them.

    The scenes of every kind are the same, but for the words.
    """
    rng, scenes = random.Random(0), []
    for _ in range(count):
        odds = [rng.random() ** 2 for _ in range(3)]
        values = rng.choices(range(3), odds, k=rng.randint(1, 5))
        touched = range(rng.randint(0, min(2, len(values))))
        data = _SCENES[kind](values, rng.randrange(3), touched)
        scenes.append(pyshape.world_from_dict(data, vocabulary=vocabulary_of(kind)))
    return scenes


def _shapes(values, value_of_m, touched):
    colors = ("red", "blue", "green")
    places = [(0.405 + 0.19 * i, 0.2) if i in touched else (0.1 + 0.2 * i, 0.8) for i in range(5)]
    objects = [("circle", value, *place) for value, place in zip(values, places, strict=False)]
    return {
        "version": 1,
        "objects": [
            {"shape": shape, "color": colors[value], "x": x, "y": y, "width": 0.1}
            for shape, value, x, y in [*objects, ("square", value_of_m, 0.5, 0.2)]
        ],
    }


def _boxes(values, _value_of_m, _touched):
    shapes, places = ("circle", "square", "triangle"), [0.1 + 0.2 * i for i in range(len(values))]
    return {
        "version": 2,
        "boxes": [{"x": x, "y": 0.5, "width": 0.18, "height": 0.18} for x in places],
        "objects": [
            {"shape": shapes[value], "color": "red", "x": x, "y": 0.5, "width": 0.05}
            for value, x in zip(values, places, strict=True)
        ],
    }


def _kitchen(values, value_of_m, touched):
    materials, plate = ("glass", "steel", "wooden"), len(values)
    objects = [*(("mug", value) for value in values), ("plate", value_of_m)]
    return {
        "objects": [
            {"kind": kind, "material": materials[value], "clean": True} for kind, value in objects
        ],
        "relations": {"touching": [pair for i in touched for pair in ([i, plate], [plate, i])]},
    }


_SCENES = {"shapes": _shapes, "boxes": _boxes, "kitchen": _kitchen}
