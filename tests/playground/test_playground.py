"""The playground's server, and the functions that it rests on."""

import io
import json
import re
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from support import ROOT, VALUES, cli, world_of

import pyshape
from pyshape.evaluation.arguments import semantics_of
from pyshape.playground import api, payloads, server
from pyshape.playground.changes import changes
from pyshape.search.edits import Edit

WORLD = world_of(("square", "red", 0.2, 0.5), ("circle", "blue", 0.7, 0.5))
LEFT = "a square is to the left of a circle"


@pytest.fixture
def client():
    return server.application(semantics_of()).test_client()


def ask(client, route, **question):
    return client.post(f"/api/{route}", json={"world": WORLD.to_dict(), **question})


@pytest.mark.parametrize(
    "caption", [LEFT, "the square is behind the circle", "a shape is on the left"]
)
def test_a_truth_map_is_the_verdict_at_each_position(caption):
    truths = pyshape.truth_map(caption, WORLD, 0, size=5)
    for (row, column), truth in np.ndenumerate(truths):
        moved = replace(WORLD.objects[0], x=(column + 0.5) / 5, y=(row + 0.5) / 5)
        assert truth == VALUES[pyshape.evaluate(caption, pyshape.World([moved, WORLD.objects[1]]))]
    assert len(np.unique(truths)) > 1


def test_completions_finish_a_word_a_phrase_or_start_the_next():
    assert (2, "square") in pyshape.complete("a squ")
    assert (12, "to the left of") in pyshape.complete("a square is to the l")
    assert {"is", "above", "that"} <= {phrase for _, phrase in pyshape.complete("a square ")}
    assert pyshape.complete("a blob is ") == []


def test_every_completion_keeps_the_caption_on_course():
    text = "exactly two of the "
    for start, phrase in pyshape.complete(text):
        assert pyshape.complete(f"{text[:start]}{phrase} ")


def test_verdicts_and_the_place_of_a_mistake(client):
    good, bad = ask(client, "verdicts", captions=[LEFT, "a sqare is red"]).json["results"]
    assert (good["verdict"], good["meaning"]) == ("true", LEFT)
    assert (bad["verdict"], bad["mistake"]["position"]) == ("unparsed", 2)


def test_a_caption_past_a_limit_costs_only_its_own_verdict(client):
    names = "for every square x, for every square y, for every square z, x is between y and z"
    world = world_of(*(("square", "red", 0.05 * n, 0.5, 0.04) for n in range(1, 19))).to_dict()
    captions = ["a square is red", names, "How many squares are there?"]
    good, bad, question = ask(client, "verdicts", world=world, captions=captions).json["results"]
    assert (good["verdict"], question["answer"]) == ("true", "18")
    assert "the limit is 17" in bad["error"] and bad["verdict"] == "unparsed"


def test_searches(client):
    worlds = ask(client, "generate", captions=[LEFT], false=["there is a cross"]).json["worlds"]
    truths = pyshape.evaluate_all([LEFT, "there is a cross"], map(pyshape.world_from_dict, worlds))
    assert truths.tolist() == [[1] * 6, [-1] * 6]
    flipped = pyshape.world_from_dict(ask(client, "flip", caption=LEFT).json["world"])
    assert pyshape.evaluate(LEFT, flipped) == "false"
    assert ask(client, "refer", objects=[1]).json["phrase"] == "the circle"
    assert ask(client, "groups").json["groups"] == [[0], [1]]
    impossible = ask(client, "generate", captions=[LEFT], false=[LEFT])
    assert (impossible.status_code, impossible.json["error"][:10]) == (422, "impossible")


def test_a_partly_read_text_is_judged_with_its_unread_words_as_unknowns(client):
    text = "a wobbly square is red"
    (result,) = ask(client, "verdicts", captions=[text]).json["results"]
    assert result["verdict"] == "ambiguous"
    assert (result["unread"], result["meaning"]) == ([[2, 8]], 'a square that is "wobbly" is red')
    assert "wobbly" in ask(client, "generate", captions=[text]).json["error"]
    assert ask(client, "explanation", caption=text).json["claims"][-1]["verdict"] == "true"
    assert ask(client, "explanation", caption="zzqx").status_code == 400


@pytest.mark.parametrize(
    ("text", "first", "wrong"),
    [
        ("a square", (8, 8, "is"), None),
        ("a squ", (2, 5, "square"), None),
        ("a sqare is red", (2, 7, "square"), [2, 7]),
        ("a square is is a circle", (12, 14, "to the left of"), [12, 14]),
        ("a circle is blue. a square is is red.", (30, 32, "to the left of"), [30, 32]),
    ],
)
def test_offers_put_common_words_first(client, text, first, wrong):
    reply = ask(client, "completions", caption=text).json
    offer = reply["offers"][0]
    assert ((offer["start"], offer["end"], offer["phrase"]), reply["wrong"]) == (first, wrong)


def test_an_unfinished_question_has_no_word_marked(client):
    assert ask(client, "completions", caption="is there a").json["wrong"] is None
    assert ask(client, "completions", caption="how many circles are blorp").json["wrong"]


def test_only_the_false_clause_is_outlined(client):
    why = ask(client, "explanation", caption="a square is red and a circle is green").json
    assert why["deciding"] == [1]


def test_a_request_may_choose_the_reading(client):
    captions = ["a square is bigger than a circle"]
    world = world_of(("square", "red", 0.2, 0.5, 0.3), ("circle", "blue", 0.7, 0.5, 0.1)).to_dict()
    for reading, verdict in ((None, "ambiguous"), ("everyday", "true")):
        reply = ask(client, "verdicts", world=world, captions=captions, reading=reading)
        assert reply.json["results"][0]["verdict"] == verdict
    assert ask(client, "verdicts", reading="loose").status_code == 400


def test_each_example_has_the_verdicts_that_it_lists(client):
    for example in client.get("/api/examples").json["examples"]:
        texts, wanted = ([each[key] for each in example["captions"]] for key in ("text", "wanted"))
        scene = {"world": example["world"], "reading": example.get("reading")}
        results = ask(client, "verdicts", captions=texts, **scene).json["results"]
        assert ["any" if r.get("answer") else r["verdict"] for r in results] == wanted


@pytest.mark.parametrize(
    ("caption", "counts"),
    [
        ("there are two shapes", {2}),
        ("there are 12 circles", {12, 13, 14}),
        ("there are no shapes", {0}),
    ],
)
def test_generate_finds_a_fitting_number_of_objects(client, caption, counts):
    worlds = ask(client, "generate", captions=[caption]).json["worlds"]
    assert worlds and {len(world["objects"]) for world in worlds} <= counts


def test_generate_cites_no_flag_and_keeps_a_background_that_serves(client):
    error = ask(client, "generate", captions=["there are 40 circles", LEFT]).json["error"]
    assert "up to 30 objects" in error and "--" not in error and LEFT not in error
    for caption, is_kept in ((LEFT, True), ("a white square", False)):
        worlds = ask(client, "generate", captions=[caption], background="white").json["worlds"]
        assert {world["background"] == "white" for world in worlds} == {is_kept}


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("move", "moved the red square to the right"),
        ("reshape", "turned the red square into a"),
        ("remove", "removed the red square"),
        ("recolor", "made the red square "),
    ],
)
def test_an_edit_is_named_by_looks(kind, sentence):
    flip = pyshape.flip("a red square is on the left", WORLD, edits=[kind])
    told = changes(WORLD, flip)
    assert re.sub(" (up|down) and", "", told["sentences"][0]).startswith(sentence)
    assert told["changed"] == ([] if kind == "remove" else [0])
    assert told["former"] == WORLD.to_dict()["objects"][:1]


@pytest.mark.parametrize("said", ["an orange", "a uniform", "a red"])
def test_an_added_objects_article_goes_by_sound(said):
    edit = Edit("add", 2, {}, {"color": said.split()[1], "shape": "cross", "x": 0.5, "y": 0.5})
    flip = SimpleNamespace(world=WORLD, edits=[edit])
    assert changes(WORLD, flip)["sentences"] == [f"added {said} cross"]
    assert f"{said} cross at" in str(edit)


def test_a_world_with_boxes(client):
    world = client.post("/api/world", data=(ROOT / "examples/boxes.json").read_bytes()).json
    asked = {"world": world, "caption": "each box contains a yellow shape", "objects": [0]}
    assert ask(client, "explanation", **asked).json["summary"].startswith("the right box")
    assert ask(client, "flip", **asked).json["world"]["boxes"] == world["boxes"]
    assert "blue" in ask(client, "refer", **asked).json["phrase"]


def test_a_file_is_named_with_its_line(client):
    body = '\ufeff\r\n{\r\n"objects": [\r\n}'.encode()
    assert client.post("/api/world?name=w.json", data=body).json["error"].startswith("w.json:4:1:")


def test_pictures(client):
    exported = Image.open(io.BytesIO(ask(client, "picture.png").data))
    assert exported.tobytes() == pyshape.render(WORLD, 512).tobytes()
    assert ask(client, "picture.svg").text.count("<polygon") == 2


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert (
        client.post("/api/groups", json={"world": WORLD.to_dict()}, headers=headers).status_code
        == 403
    )


def test_no_file_that_a_request_names_is_read(client, folder):
    pyshape.save_worlds(WORLD, "w.json")
    for route in ("verdicts", "refer", "picture.png"):
        assert ask(client, route, world=str(folder / "w.json"), objects=[0]).status_code == 400
    assert client.get("/static/../server.py").status_code == 404


def test_limits(client):
    assert client.post("/api/world", data=" " * (payloads.MAX_FILE_BYTES + 1)).status_code == 413
    assert ask(client, "groups", caption=" " * payloads.MAX_REQUEST_BYTES).status_code == 413
    crowd = {"objects": WORLD.to_dict()["objects"] * payloads.MAX_OBJECTS}
    assert "up to 30 objects" in ask(client, "groups", world=crowd).json["error"]
    assert ask(client, "verdicts", captions=[LEFT] * (payloads.MAX_CAPTIONS + 1)).status_code == 400
    for body in ("", "{", "[]", "7", b"\xff\xfe", json.dumps({"captions": 3})):
        assert client.post("/api/verdicts", data=body).status_code == 400


def test_a_search_has_a_time_limit(client, monkeypatch):
    monkeypatch.setattr(api, "SEARCH_SECONDS", 1e-6)
    assert "gave up" in ask(client, "generate", captions=[LEFT]).json["error"]


def test_verdicts_come_while_searches_are_running(client, monkeypatch):
    started, release = threading.Barrier(3), threading.Event()

    def slow_search(*_, **__):
        started.wait(600)
        release.wait(600)
        return []

    monkeypatch.setattr(pyshape, "generate", slow_search)
    others = [client.application.test_client() for _ in range(2)]
    threads = [threading.Thread(target=ask, args=(other, "generate")) for other in others]
    for thread in threads:
        thread.start()
    started.wait(600)
    try:
        assert ask(client, "verdicts", captions=[LEFT]).json["results"][0]["verdict"] == "true"
        assert ask(client, "generate").status_code == 429
    finally:
        release.set()
        for thread in threads:
            thread.join()


def test_a_bad_port_is_named():
    result = cli("serve", "--port", 70_000)
    assert (result.exit_code, "port" in result.stderr) == (2, True)


def test_notebooks_show_pictures():
    worlds = pyshape.Worlds([WORLD] * 3)
    one, two = (Image.open(io.BytesIO(shown._repr_png_())) for shown in (WORLD, worlds[:2]))
    assert one.tobytes() == pyshape.render(WORLD, 256).tobytes()
    assert two.width > 2 * two.height
    page = pyshape.explain(LEFT, WORLD)._repr_html_()
    assert "<svg" in page and "TRUE" in page


def test_a_file_of_detections_opens_as_a_fixed_scene(client):
    found = {"label": "dog", "score": 0.9, "box": {"xmin": 1, "ymin": 1, "xmax": 9, "ymax": 9}}
    data = {"width": 20, "height": 20, "objects": [found]}
    (scene,) = client.post("/api/file?name=d.json", json=data).json["scenes"]
    answer = ask(client, "verdicts", world=scene["world"], captions=["Is there a dog?"]).json
    assert answer["results"][0]["answer"] == "yes"
