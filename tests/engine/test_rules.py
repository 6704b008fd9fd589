"""A user's own words and constraints, in every job, and the rules that are refused."""

import re

import plain
import pytest
from random_worlds import random_worlds
from support import ROOT, by_facts, cli, world_of

import pyshape

EXAMPLES = ROOT / "examples" / "rules"
WORDS = '[properties]\nodd = "odd"\n[relations]\nfacing = "facing"\n'
ODD = "agree(P, E) :- property(P, odd), color(E, red).\n"
NOT_ODD = "disagree(P, E) :- property(P, odd), object(E), not agree(P, E).\n"
FACING = "agree(P, E) :- relation(P, facing, R), sure(R, O), near(E, O).\n"
NOT_FACING = "disagree(P, E) :- relation(P, facing, R), object(E), not maybe(R, _).\n"
WORLDS = random_worlds(30, seed=3)


@pytest.fixture(scope="module")
def words():
    return pyshape.load_vocabulary(EXAMPLES / "words.toml")


@pytest.fixture
def load(folder):
    def with_rules(text, words=WORDS):
        (folder / "words.toml").write_text(words)
        (folder / "rules.lp").write_text(text, encoding="utf-8")
        return pyshape.load_vocabulary("words.toml", rules="rules.lp")

    return with_rules


def both_paths(captions, vocabulary, worlds=WORLDS, reading="strict"):
    options = {"vocabulary": vocabulary, "reading": reading}
    truths = pyshape.evaluate_all(captions, worlds, **options)
    assert truths.T.tolist() == [by_facts(captions, world, **options) for world in worlds]
    return truths.tolist()


@pytest.mark.slow
def test_the_example_words_mean_what_they_say(words):
    def connected(world):
        reached = {item for item in world.objects if item.shape == "circle"}
        for _ in world.objects:
            reached |= {e for e in world.objects for o in reached if plain.share(e, o) > 1e-9}
        return any(item.shape == "square" for item in reached)

    def lonely(world):
        objects = world.objects
        return any(sum(plain.distance(e, o) <= 0.3 + 1e-9 for o in objects) == 1 for e in objects)

    captions = [
        "a square is connected to a circle",
        "there is a lonely shape",
        "most shapes are diagonal to a shape that is connected to a lonely shape",
        "a shape is connected to a shape that is connected to the leftmost shape",
        "a shape is not diagonally opposite a shape above a circle",
    ]
    truths = both_paths(captions, words)
    assert truths[:2] == [[1 if test(w) else -1 for w in WORLDS] for test in (connected, lonely)]


def test_the_example_words_work_in_every_job(words):
    caption, options = "a lonely square is diagonal to a circle", {"vocabulary": words}
    assert str(pyshape.parse(caption.upper(), **options)) == caption
    (world,) = pyshape.generate(caption, objects=3, **options)
    assert pyshape.explain(caption, world, **options).verdict == "true"
    assert pyshape.evaluate(caption, pyshape.flip(caption, world, **options).world) == "false"
    domain = {"grid": (2, 2), "objects": 2, "shapes": ["square", "circle"], "colors": "red"}
    assert pyshape.count_worlds(caption, **domain, **options) == 4
    chain = "a square is connected to a circle", "a circle is connected to a square"
    assert pyshape.entails(*chain, max_objects=4, **options)
    assert pyshape.entails(chain[0], "a square is behind a circle", **options).answer == "no"


def test_a_chain_of_any_length_connects(words):
    links = [("cross", "red", 0.1 + 0.1 * i, 0.5) for i in (5, 1, 3, 2, 6, 4)]
    ends = [("square", "blue", 0.1, 0.5), ("circle", "blue", 0.8, 0.5)]
    worlds = [world_of(*ends, *links), world_of(*ends, *links[1:])]
    truths = pyshape.evaluate_all("a square is connected to a circle", worlds, vocabulary=words)
    assert truths.tolist() == [[1, -1]]


@pytest.mark.parametrize(
    "rules",
    [
        "agree(P, E) :- relation(P, facing, R), object(E), #count{O: sure(R, O), near(E, O)} > 1."
        "disagree(P, E) :- relation(P, facing, R), object(E), { maybe(R, O) : near(E, O) } 1.",
        "agree(P, E) :- relation(P, facing, R), object(E), near(E, O) : maybe(R, O), O != E."
        "disagree(P, E) :- relation(P, facing, R), object(E), sure(R, O), O != E, not near(E, O).",
        "reach(P, E) :- relation(P, facing, R), sure(R, E)."
        "reach(P, E) :- reach(P, O), near(O, E)."
        "agree(P, E) :- relation(P, facing, _), reach(P, E)."
        "disagree(P, E) :- relation(P, facing, _), object(E), not agree(P, E).",
        "sure :- color(_, red). agree(P, E) :- relation(P, facing, R), sure(R, E), sure."
        + NOT_FACING,
    ],
    ids=["counts", "conditions", "recursion", "a helper with a built-in name"],
)
@pytest.mark.slow
def test_facts_circuits_and_counting_agree(load, rules):
    vocabulary = load(ODD + NOT_ODD + rules)
    captions = ["an odd shape is facing a shape", "a shape is facing a shape facing a circle"]
    assert all(len(set(row)) > 1 for row in both_paths(captions, vocabulary))
    domain = {"grid": (4, 1), "shapes": ["circle", "square"], "colors": "red"}
    worlds = list(pyshape.enumerate_worlds(**domain, vocabulary=vocabulary))
    expected = (pyshape.evaluate_all(captions[1], worlds, vocabulary=vocabulary) == 1).sum()
    assert pyshape.count_worlds(captions[1], **domain, vocabulary=vocabulary) == expected


@pytest.mark.parametrize("comparison", ["E < O", "O > E", "not E >= O", "not O <= E"])
def test_less_than_is_the_order_of_the_list(load, comparison):
    odd = f"agree(P, E) :- property(P, odd), object(E), shape(O, circle), {comparison}."
    vocabulary = load(odd + NOT_ODD + FACING + NOT_FACING)
    square, circle = ("square", "red", 0.2, 0.2), ("circle", "red", 0.8, 0.8)
    worlds = [world_of(square, circle), world_of(circle, square)]
    truths = pyshape.evaluate_all("a shape is odd", worlds, vocabulary=vocabulary)
    assert truths.tolist() == [[1, -1]]


def test_a_constraint_binds_every_search_and_no_verdict():
    options = {"vocabulary": pyshape.load_vocabulary(rules=EXAMPLES / "distinct-colors.lp")}
    for world in pyshape.generate(n=5, objects=5, **options):
        assert len({item.color for item in world.objects}) == 5
    domain = {"grid": (2, 1), "objects": 2, "shapes": "square", "colors": ["red", "blue"]}
    assert pyshape.count_worlds(**domain, **options) == 2
    assert pyshape.entails([], "at most one shape is red", **options)
    with pytest.raises(pyshape.Impossible, match=r"distinct-colors\.lp:2"):
        pyshape.generate("two squares are red", objects=3, **options)
    twins = world_of(("square", "red", 0.2, 0.2), ("circle", "red", 0.8, 0.8))
    assert pyshape.evaluate("all shapes are red", twins, **options) == "true"


def test_each_constraint_of_a_line_takes_part_in_proofs(folder):
    (folder / "rules.lp").write_text(":- shape(E, (square; circle)).")
    vocabulary = pyshape.load_vocabulary(rules="rules.lp")
    assert pyshape.entails([], "there is no square and there is no circle", vocabulary=vocabulary)


def test_a_rare_contradiction_is_refused_where_it_shows(load):
    rare = "agree(P, E) :- property(P, odd), color(E, cyan), background(black), "
    rare += "#count { O : object(O) } = 1."
    rare += "disagree(P, E) :- property(P, odd), shape(E, cross)."
    options = {"vocabulary": load(rare + FACING + NOT_FACING)}
    caption, world = "a shape is odd", world_of(("cross", "cyan", 0.5, 0.5))
    for job in (
        lambda: pyshape.explain(caption, world, **options),
        lambda: pyshape.evaluate(caption, world, **options),
        lambda: pyshape.evaluate_all(caption, world, **options),
        lambda: pyshape.count_worlds(caption, grid=(1, 1), **options),
        lambda: pyshape.enumerate_worlds(false=caption, grid=(1, 1), **options),
    ):
        with pytest.raises(pyshape.InputError, match="both agree and disagree"):
            job()


# Each word copies a built-in one, which is then the judge of it.
COPIES = """
[properties]
huge = "huge"
giant = { phrases = ["giant"], position = "noun" }
camouflaged = "camouflaged"
[relations]
meeting = { phrases = ["meeting"], verbs = ["meets", "meet"], chains = true }
over = "over"
amid = { phrases = ["amid"], joint = "and" }
bridging = { phrases = ["bridging"], joint = "with" }
"""
COPYING = """
agree(P, E)    :- property(P, (huge; giant)), looks(large, surely, E).
disagree(P, E) :- property(P, (huge; giant)), object(E), not looks(large, roughly, E).
agree(P, E)    :- property(P, camouflaged), color(E, C), background(C).
disagree(P, E) :- property(P, camouflaged), color(E, C), not background(C).
agree(P, E)    :- relation(P, meeting, R), sure(R, O), looks(touching, surely, E, O).
disagree(P, E) :- relation(P, meeting, R), object(E),
                  not looks(touching, roughly, E, O) : maybe(R, O).
agree(P, E)    :- relation(P, over, R), sure(R, O), clearly(above, E, O).
disagree(P, E) :- relation(P, over, R), object(E), clearly_not(above, E, O) : maybe(R, O), O != E.
agree(P, E) :- relation(P, (amid; bridging), A, B), sure(A, X), sure(B, Y),
               looks(between, surely, E, X, Y).
open(P, E)  :- relation(P, (amid; bridging), A, B), maybe(A, X), maybe(B, Y),
               looks(between, roughly, E, X, Y).
disagree(P, E) :- relation(P, (amid; bridging), _, _), object(E), not open(P, E).
"""
SYNONYMS = {
    "a huge shape is red": "a large shape is red",
    "there are two giants": "there are two large shapes",
    "a square meets a giant": "a square touches a large shape",
    "the circles meet each other": "the circles touch each other",
    "a shape does not meet a circle": "a shape does not touch a circle",
    "a shape meets exactly two shapes": "a shape touches exactly two shapes",
    "a shape meets no shape that meets at least two shapes": (
        "a shape touches no shape that touches at least two shapes"
    ),
    "a shape is amid a circle and a huge shape": "a shape is between a circle and a large shape",
    "a shape is amid two circles": "a shape is between two circles",
    "a shape is bridging a square with the left circle": (
        "a shape is between a square and the left circle"
    ),
    "for every square x, a shape is amid x and a shape that meets a shape": (
        "for every square x, a shape is between x and a shape that touches a shape"
    ),
    "for a red shape x, there is a shape y such that y meets x and y is not red": (
        "for a red shape x, there is a shape y such that y touches x and y is not red"
    ),
}


@pytest.mark.parametrize("reading", ["strict", "everyday"])
@pytest.mark.slow
def test_words_that_copy_built_in_ones_get_their_verdicts(load, reading):
    vocabulary, synonyms = load(COPYING, COPIES), dict(SYNONYMS)
    if reading == "everyday":
        synonyms["a square is over all circles"] = "a square is above all circles"
    worlds = random_worlds(300, seed=4, objects=(3, 8))
    both_paths(list(synonyms), vocabulary, worlds[:8], reading)
    truths = pyshape.evaluate_all(list(synonyms), worlds, vocabulary=vocabulary, reading=reading)
    expected = pyshape.evaluate_all(list(synonyms.values()), worlds, reading=reading)
    for text, row, expected_row in zip(synonyms, truths.tolist(), expected.tolist(), strict=True):
        assert row == expected_row, text
        assert {1, -1} <= set(row), text
        caption = pyshape.parse(text, vocabulary=vocabulary)
        assert pyshape.parse(str(caption), vocabulary=vocabulary) == caption


def test_rules_read_the_background(load):
    worlds = [world_of(("square", "red", 0.5, 0.5), background=c) for c in ("red", "blue")]
    assert both_paths(["a square is camouflaged"], load(COPYING, COPIES), worlds) == [[1, -1]]


def test_a_relation_of_two_references_works_in_every_job(load):
    caption = "a cross is amid a square and a circle"
    options = {"vocabulary": load(COPYING, COPIES)}
    (world,) = pyshape.generate(caption, objects=3, **options)
    assert pyshape.explain(caption, world, **options).verdict == "true"
    assert pyshape.evaluate(caption, pyshape.flip(caption, world, **options).world) == "false"
    domain = {"grid": (3, 1), "shapes": ["square", "circle", "cross"], "colors": "red"}
    assert pyshape.count_worlds(caption, **domain, **options) == 2
    assert pyshape.entails(caption, "there is a circle", max_objects=4, **options)


def test_a_phrase_can_have_a_users_noun(load):
    world = world_of(("square", "red", 0.2, 0.5, 0.1), ("square", "red", 0.7, 0.5, 0.3))
    assert pyshape.refer(1, world, vocabulary=load(COPYING, COPIES)).phrase == "the giant"


def test_a_helper_hides_a_built_in_predicate(load):
    helpers = """
    background(E) :- color(E, red).
    looks(like, it, E) :- background(E).
    has(E, a, b) :- looks(like, it, E).
    holds(odd, surely, E) :- has(E, a, b).
    unknown(E, E) :- holds(odd, surely, E).
    relation(a, b, c, E) :- unknown(E, E).
    agree(P, E) :- property(P, odd), relation(a, b, c, E).
    """
    vocabulary = load(helpers + NOT_ODD + FACING + NOT_FACING)
    odd, red = both_paths(["a square is odd", "a square is red"], vocabulary, WORLDS[:10])
    assert odd == red


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("agree(P, E) :- relation(P, amid, R), sure(R, E).", "write relation(P, amid, A, B)"),
        ("agree(P, E) :- relation(P, amid, A, A), sure(A, E).", "A can only be read"),
        ("agree(P, E) :- relation(P, amid, A, B), sure(A, E), A != B.", "A can only be read"),
        ("h(A, E) :- relation(P, amid, A, B), sure(B, E).", "pass P instead"),
        ("agree(A, E) :- relation(P, amid, A, B), sure(B, E).", "its own word P only"),
        ("disagree(P, E) :- relation(P, amid, A, B), object(E).", "both agree and disagree"),
        ("relation(a, b, c, d).", "rename this helper"),
    ],
)
def test_refusals_of_a_relation_of_two_references(load, rule, message):
    with pytest.raises(pyshape.InputError, match=re.escape(message)):
        load(COPYING + rule, COPIES)


def test_a_word_with_a_joint_has_no_verbs(load):
    with pytest.raises(pyshape.InputError, match="takes only phrases"):
        load(COPYING, COPIES.replace('joint = "with"', 'joint = "with", verbs = ["a", "b"]'))


REFUSED = {
    "#script (python)\nprint(1)\n#end.": "rules.lp:5: #script is not allowed",
    '#include "rules.lp".': "#include is not allowed",
    "p(X) :- color(_, X), X != @f(1).": "cannot call scripts",
    "#const n = 3.": "only rules",
    "{ p(E) } :- object(E).": "undetermined",
    "p(E); q(E) :- object(E).": "undetermined",
    "p :- not q. q :- not p.": "undetermined",
    "p(E) :- object(E), #count { O : p(O) } < 2.": "undetermined",
    "disagree(P, E) :- property(P, odd), color(E, red).": "both agree and disagree",
    "p(E) :- not object(E).": "E is unsafe",
    "n(0). n(X + 1) :- n(X).": "must be a variable",
    "n(0). n(X) :- n(Y), X = Y + 1.": "X is unsafe",
    "n(0). n(X) :- n(Y), not X != Y + 1.": "X is unsafe",
    "n(X) :- 0 < X, X < 1000000000.": "X is unsafe",
    "n(N) :- N = #count { E : object(E) }.": "can be compared",
    "n(N) :- not N != #count { E : object(E) }.": "N is unsafe",
    "n(M) :- N = #count { E : object(E) }, M = N.": "M is unsafe",
    "d(1;2;3;4;5;6;7;8;9). :- d(A), d(B), d(C), d(D), d(F), d(G).": "531,441 combinations",
    f"p({','.join(['(a;b)'] * 40)}).": "at most 1,000 alternatives",
    ":- near(A, B), near(B, C), near(C, D), near(D, E).": "at most 4 objects",
    ":- object(0).": "objects are not numbers",
    ":- object(E), E > 2.": "objects are not numbers",
    ":- #count { E / 2 : object(E) } > 1.": "objects are not numbers",
    ":- #count { E : object(E); 0 : color(_, red) } > 1.": "objects are not numbers",
    "agree(P, E) :- property(P, odd), object(E), P > 2.": "not a number",
    "h(P, E) :- property(P, odd), object(E). :- h(_, E).": "one use of a word",
    ":- #count { E : object(E) } > 1 / 0.": "undefined",
    ":- colour(E, red).": "colour/2",
    ":- color(E, rde).": "rde",
    ":- looks(between, surely, E).": "unknown test of one object 'between'",
    ":- looks(large, sure, E).": "unknown grade 'sure'",
    ":- looks(large, surely, 0).": "objects are not numbers",
    ":- background(blak).": "blak",
    "agree(P, E) :- relation(P, facing, A, B), sure(A, E).": "facing has no joint",
    ":- exceeds(size, E, O).": "size",
    "near(E, O) :- near(O, E).": "near/2 is built in",
    "object(E) :- near(E, _).": "object/1 is built in",
    "holds(large, G, E) :- holds(small, G, E).": "holds/3 is built in",
    "agree(P, E) :- property(P, even), object(E).": "not a property",
    ":- color(E, red)": "syntax error",
    ":- color(E, \u201cred\u201d).": "string or comment",
    ":- (-2147483647-1)/(-1) > 0.": "could pass 2,147,483,647",
    ":- N = #count { E : object(E) }, N ** 40 > 0.": "could pass",
    "w(2000000000). :- w(A), w(B), A + B < 0.": "could pass",
    "f(4294967297).": "rules.lp:5: a number may be at most",
    "f(0xFFFFFFFFF).": "a number may be at most",
    'f("a\\q\u00e9").': "rules.lp:5",
    "f(\u00e9).": "'\u00e9' can only stand",
    "\0:- color(E, red).": "not UTF-8 text",
}


@pytest.mark.parametrize("rule", REFUSED, ids=range(len(REFUSED)))
def test_refusals(load, rule):
    with pytest.raises(pyshape.InputError, match=re.escape(REFUSED[rule])) as caught:
        load(ODD + NOT_ODD + FACING + NOT_FACING + rule)
    assert "rules.lp" in str(caught.value)


def test_a_word_needs_both_kinds_of_rule(load):
    with pytest.raises(pyshape.InputError, match="when objects disagree with the property 'odd'"):
        load(ODD + FACING + NOT_FACING)


def test_a_windows_file_reads_the_same(folder):
    (folder / "r.lp").write_bytes("\ufeff% caf\u00e9\r\n:- color(E, red).\r\n".encode())
    result = cli("enumerate", "--grid=1x1", "--colors=red", "--rules=r.lp", "--count")
    assert result.stdout == "1\n"


@pytest.mark.parametrize(
    "comment", ["%* a %* nested *% caf\u00e9 *%", '% no #include "x" and no #script here']
)
def test_a_comment_may_hold_anything(folder, comment):
    (folder / "r.lp").write_text(f"{comment}\n:- color(E, red).", encoding="utf-8")
    result = cli("enumerate", "--grid=1x1", "--colors=red", "--rules=r.lp", "--count")
    assert result.stdout == "1\n"


def test_the_limit_of_a_rule_with_four_objects_names_the_rule(folder):
    (folder / "r.lp").write_text(":- near(A, B), near(B, C), near(C, D).")
    (world,) = random_worlds(1, seed=1, objects=(38, 38))
    with pytest.raises(pyshape.InputError, match="the limit is 37 where a rule relates 4"):
        pyshape.evaluate("a square", world, vocabulary=pyshape.load_vocabulary(rules="r.lp"))
