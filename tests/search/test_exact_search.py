"""Searches in a user's own domain, against brute force. PYSHAPE_DOMAINS=50 makes it a sweep."""

import json
import math
import os
from collections import Counter
from itertools import permutations, product

import pytest
from random_domains import PlainScene, RandomDomain
from support import ROOT, cli, json_rows

import pyshape

pytestmark = pytest.mark.thorough

MOST_SCENES = 300
SEATING = ROOT / "examples" / "seating"
KITCHEN = """
base = "none"
attributes.kind = { noun = true, values = ["mug", "plate", "knife"] }
attributes.material = { values = ["glass", "wooden", "steel"] }
relations.touching = { given = true, verbs = ["touches", "touch"] }
"""


@pytest.fixture(scope="module", params=range(int(os.environ.get("PYSHAPE_DOMAINS", "2"))))
def domain(request, tmp_path_factory):
    return RandomDomain(request.param, tmp_path_factory.mktemp("domain"))


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    (path := tmp_path_factory.mktemp("kitchen") / "words.toml").write_text(KITCHEN)
    return path


@pytest.fixture(scope="module")
def kitchen(words):
    return {"vocabulary": pyshape.load_vocabulary(words)}


def values_of(domain):
    return domain.attributes | dict.fromkeys(domain.properties, (True, False))


def open_parts(domain, given, size):
    """The options of each value and each pair that the given scene leaves open."""
    objects = given["objects"] + [{}] * (size - len(given["objects"]))
    parts = {
        (name, e): values
        for e, item in enumerate(objects)
        for name, values in values_of(domain).items()
        if name not in item
    }
    unlisted = [(n, arity) for n, arity in domain.arities.items() if n not in given["relations"]]
    pairs = ((name, edge) for name, arity in unlisted for edge in permutations(range(size), arity))
    return objects, parts | dict.fromkeys(pairs, (False, True))


def completions(domain, given, size):
    objects, parts = open_parts(domain, given, size)
    for picks in product(*parts.values()):
        filled, relations = list(map(dict, objects)), {name: [] for name in domain.arities}
        for (name, where), pick in zip(parts, picks, strict=True):
            if name not in relations:
                filled[where][name] = pick
            elif pick:
                relations[name].append(list(where))
        yield {"objects": filled, "relations": relations | given["relations"]}


def small_space(domain):
    """A given scene, and a number of objects, with few enough completions to try them all."""
    while True:
        given = domain.scene(3, unknown=domain.random.choice([0.2, 0.5]))
        for item in given["objects"]:
            item.pop("doubtful", None)
        size = len(given["objects"]) + domain.random.randint(0, 3)
        ways = math.prod(map(len, open_parts(domain, given, size)[1].values()))
        if size >= 2 and 16 <= ways <= MOST_SCENES:
            return given, size


def truth(domain, caption, scene):
    return PlainScene(domain, scene).truth(caption.root)


@pytest.mark.slow
def test_lists_counts_and_generated_scenes_equal_brute_force(domain):
    for verdict, value in [("true", 1), ("false", -1), ("ambiguous", 0)] * 2:
        (given, size), caption = small_space(domain), domain.caption(1)
        scenes = completions(domain, given, size)
        wanted = Counter(domain.loaded(s) for s in scenes if truth(domain, caption, s) == value)
        request = {verdict: caption, "given": given, "objects": size}
        assert pyshape.count_worlds(**request) == len(wanted), str(caption)
        assert Counter(pyshape.enumerate_worlds(**request)) == wanted
        if len(wanted) >= 3:
            assert len(wanted.keys() & pyshape.generate(**request, n=3)) == 3
        else:
            with pytest.raises(pyshape.Impossible):
                pyshape.generate(**request, n=3)


def test_entailment_equals_brute_force(domain):
    nothing = {"objects": [], "relations": {}}
    scenes = [scene for size in (0, 1) for scene in completions(domain, nothing, size)]
    for _ in range(3):
        premise, conclusion = domain.caption(1), domain.caption(1)

        def breaks(scene, premise=premise, conclusion=conclusion):
            return truth(domain, premise, scene) == 1 != truth(domain, conclusion, scene)

        reply = pyshape.entails(premise, conclusion, max_objects=1)
        assert reply.answer == ("no" if any(map(breaks, scenes)) else "yes")
        reply = pyshape.entails(premise, conclusion, max_objects=4)
        if reply:
            assert not any(breaks(domain.scene(4, unknown=0)) for _ in range(50))
        else:
            assert breaks(reply.world.to_dict())


def one_edit_away(domain, scene):
    objects, relations = scene["objects"], scene["relations"]
    for e, item in enumerate(objects):
        changes = [(name, value) for name, some in values_of(domain).items() for value in some]
        for name, value in [*changes, ("doubtful", False)]:
            yield scene | {"objects": [*objects[:e], item | {name: value}, *objects[e + 1 :]]}
        kept = {
            name: [[o - (o > e) for o in edge] for edge in edges if e not in edge]
            for name, edges in relations.items()
        }
        yield {"objects": objects[:e] + objects[e + 1 :], "relations": kept}
    for picks in product(*values_of(domain).values()):
        yield scene | {"objects": [*objects, dict(zip(values_of(domain), picks, strict=True))]}
    for name, arity in domain.arities.items():
        edges = relations.get(name, [])
        yield scene | {"relations": relations | {name: edges}}
        for edge in map(list, permutations(range(len(objects)), arity)):
            toggled = [each for each in edges if each != edge] if edge in edges else [*edges, edge]
            yield scene | {"relations": relations | {name: toggled}}


def test_flips_are_as_short_as_brute_force(domain):
    for to, value in [("true", 1), ("false", -1)] * 3:
        scene, caption = domain.scene(2), domain.caption(1)
        reached, fewest = [scene], 0
        while fewest < 3 and not any(truth(domain, caption, each) == value for each in reached):
            reached = [new for old in reached for new in one_edit_away(domain, old) if fewest < 2]
            fewest += 1
        try:
            result = pyshape.flip(caption, domain.loaded(scene), to=to)
        except pyshape.Impossible:
            assert fewest == 3
            continue
        assert truth(domain, caption, {"relations": {}} | result.world.to_dict()) == value
        assert (min(len(result.edits), 3), result.minimal) == (fewest, True), str(caption)


def test_generated_scenes_are_complete_seeded_varied_and_sparse(kitchen):
    scenes = pyshape.generate("no thing is a mug", n=30, **kitchen)
    assert scenes[:3] == pyshape.generate("no thing is a mug", n=3, **kitchen)
    objects = [item for scene in scenes for item in scene.objects]
    assert {tuple(item) for item in objects} == {("kind", "material")}
    assert 0.35 < sum(item["kind"] == "plate" for item in objects) / len(objects) < 0.65
    assert 0.5 < sum(len(scene.relations["touching"]) for scene in scenes) / len(objects) < 1.2
    assert len({scene.size for scene in scenes}) > 5


def test_the_default_number_of_objects_gives_way(kitchen):
    assert pyshape.generate("there are exactly 12 mugs", **kitchen)[0].size >= 12
    with pytest.raises(pyshape.Impossible) as proof:
        pyshape.generate(["there are three mugs", "a plate is glass"], objects=2, **kitchen)
    assert proof.value.conflict == ('"there are exactly three mugs" is true', "--objects 2")


def test_what_no_caption_tells_apart_is_counted_without_listing(kitchen):
    count = pyshape.count_worlds("exactly two things are mugs", objects=30, **kitchen)
    assert count == math.comb(30, 2) * 2**28 * 3**30 * 2 ** (30 * 29)
    with pytest.raises(pyshape.GaveUp, match="before the count was complete"):
        pyshape.count_worlds("a mug touches a plate", objects=9, time_limit=0.2, **kitchen)


def test_a_rule_may_read_the_order_of_the_list(words, tmp_path):
    (rules := tmp_path / "r.lp").write_text(":- kind(E, mug), not kind(O, mug), object(O), E < O.")
    options = {"vocabulary": pyshape.load_vocabulary(words, rules=rules), "objects": 3}
    kinds = sum(2**others for others in range(3))
    assert pyshape.count_worlds("there is a mug", **options) == kinds * 3**3 * 2**6
    (scene,) = pyshape.generate(["there is a mug", "there is a plate"], **options)
    assert scene.objects[-1]["kind"] == "mug"


@pytest.mark.parametrize("search", [pyshape.generate, pyshape.count_worlds])
def test_a_doubtful_given_object_is_refused(search, kitchen):
    with pytest.raises(pyshape.InputError, match="given: object 1 is doubtful"):
        search("there is a mug", given=[{}, {"kind": "mug", "doubtful": True}], **kitchen)


def test_a_conflict_says_that_the_given_scene_sets_the_number(kitchen):
    with pytest.raises(pyshape.Impossible, match=r"as many objects as --given has \(1\)"):
        pyshape.generate("there is a mug", given=[{"kind": "plate"}], **kitchen)


def test_a_constraint_makes_each_symmetric_pair_count_once(words, tmp_path):
    symmetry = "touching(E, O) :- touching(O, E).\n"
    for text, count in [(symmetry, 3), (":- touching(E, O), not touching(O, E).", 1)]:
        (rules := tmp_path / "r.lp").write_text(text)
        vocabulary = pyshape.load_vocabulary(words, rules=rules)
        given = [{"kind": kind, "material": "glass"} for kind in ("mug", "plate")]
        caption = "a mug touches a plate"
        assert pyshape.count_worlds(caption, given=given, vocabulary=vocabulary) == count


def test_proofs_are_exact(kitchen):
    reply = pyshape.entails("a mug touches a plate", "a plate touches a mug", **kitchen)
    assert (reply.answer, reply.world.size, len(reply.world.relations["touching"])) == ("no", 2, 1)
    assert pyshape.entails("all mugs are glass", "most mugs are glass", **kitchen)
    assert pyshape.equivalent("a mug is glass", "there is a glass mug", **kitchen)
    assert "never true" in pyshape.trivial("a glass mug is wooden", **kitchen).reason


def test_edits_in_words(kitchen):
    scene = pyshape.world_from_dict({"objects": [{"kind": "mug", "id": 7}]}, **kitchen)
    result = pyshape.flip("a steel mug touches a glass plate", scene, to="true")
    assert list(map(str, result.edits)) == [
        "add object 1: kind plate, material glass",
        "set object 0: material unknown -> steel",
        "link object 0: touching object 1",
    ]
    assert result.world.objects[0]["id"] == 7
    with pytest.raises(pyshape.Impossible, match="the edits are only set, link"):
        pyshape.flip("there are three mugs", result.world, edits=["link", "set"])


@pytest.mark.parametrize(
    "command",
    [
        "generate --shapes square",
        "generate --style clear",
        "generate --no-overlap",
        "generate --layout towers",
        "generate --size 64",
        "enumerate --grid 3x3",
        "enumerate --picture a.png",
    ],
)
def test_options_of_shapes_are_refused(command, words, folder):
    result = cli(*command.split(), "--vocabulary", words)
    assert (result.exit_code, "only shapes have this option" in result.stderr) == (2, True)


def test_the_seating_plan(folder):
    options = ["--vocabulary", SEATING / "words.toml", "--given", SEATING / "table.json"]
    apart = [
        seats
        for seats in permutations(range(6))
        if (seats[0] - seats[1]) % 6 in (1, 5) and (seats[4] - seats[5]) % 6 not in (1, 5)
    ]
    assert int(cli("enumerate", "Alice sits next to Bob", "--count", *options).stdout) == len(apart)
    assert cli("generate", "Alice sits next to Bob", "-n2", "-o", "out", *options).exit_code == 0
    assert os.listdir("out") == ["worlds.jsonl"]
    plan = json.loads((folder / "out" / "worlds.jsonl").read_text().splitlines()[0])
    assert [guest["seat"] for guest in plan["objects"]] == [1, 2, 3, 4, 5, 6]
    refusal = cli("generate", "Eve sits next to Finn", *options)
    assert (refusal.exit_code, "rules.lp:10" in refusal.stderr) == (3, True)
    flip = cli("flip", SEATING / "plan.json", "Alice sits opposite Dan", "--json", *options[:2])
    assert json_rows(flip)[0]["minimal"]
