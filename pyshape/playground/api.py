"""What the page may ask. Each route answers from the data sent with it, and keeps nothing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, request

import pyshape
from pyshape.domains.shapes.drawing.figure import marked
from pyshape.domains.shapes.drawing.paints import BOX_FILL
from pyshape.domains.shapes.drawing.pictures import png, svg
from pyshape.domains.shapes.geometry.outlines import unit_points
from pyshape.domains.shapes.world import World
from pyshape.engine.deadline import default_limit
from pyshape.engine.explaining.narrator import names_of
from pyshape.errors import InputError
from pyshape.files import located, read_toml
from pyshape.playground import payloads, sight, words
from pyshape.playground.candidates import Wishes, candidates, named_only, repainted
from pyshape.playground.changes import changes
from pyshape.playground.entries import caption_in, outcomes, read_entry, whole_caption_in
from pyshape.playground.explanations import explained, fixed_picture
from pyshape.playground.opening import opened
from pyshape.playground.payloads import checked_world, keywords, sent, served_semantics
from pyshape.referring.shape_groups import grouped_figure

SEARCH_SECONDS = default_limit(10)
_EXPORT_SIZE = 512

api = Blueprint("api", __name__)
_searches = threading.BoundedSemaphore(2)


@contextmanager
def _searching() -> Iterator[None]:
    """Few searches run at once, so that verdicts stay quick."""
    if not _searches.acquire(blocking=False):
        abort(429, "two searches are running already; try again when one has ended")
    try:
        yield
    finally:
        _searches.release()


@api.get("/vocabulary")
def vocabulary() -> dict[str, Any]:
    known = served_semantics().vocabulary
    shapes = [
        {
            "name": name,
            "aspect": shape.aspect,
            "hole": shape.hole,
            "points": unit_points(shape, 96).round(4).tolist(),
        }
        for name, shape in known.values["shape"].items()
    ]
    colors = [
        {"name": name, "rgb": color.rgb, "hiddenOn": sight.backgrounds_hiding(name, known)}
        for name, color in known.values["color"].items()
    ]
    return {
        "shapes": shapes,
        "colors": colors,
        "boxRgb": BOX_FILL,
        "wordList": words.word_list(known),
        "reading": served_semantics().reading,
        "maxObjects": payloads.MAX_OBJECTS,
        "maxCaptions": payloads.MAX_CAPTIONS,
        "maxCaptionLength": payloads.MAX_CAPTION_LENGTH,
        "maxFileBytes": payloads.MAX_FILE_BYTES,
    }


@api.get("/examples")
def examples() -> dict[str, Any]:
    listed = read_toml(Path(__file__).with_name("examples.toml"))["examples"]
    return {"examples": [e | {"world": payloads.shown_world(e["world"])} for e in listed]}


@api.post("/world")
def read_world() -> dict[str, Any]:
    """The world of a link. `name` is only what errors call it."""
    place, record = payloads.first_record(request.args.get("name", "the file"))
    with located(place):
        return payloads.shown_world(record)


@api.post("/file")
def read_file() -> dict[str, Any]:
    return opened(request.args.get("name", "the file"), request.get_data())


@api.post("/verdicts")
def verdicts() -> dict[str, Any]:
    asked = sent()
    world = asked.scene
    names = names_of(world)
    return {
        "results": outcomes(asked.captions, world, asked.semantics),
        "names": [names[index] for index in range(world.size)],
        "unseen": sight.unseen(world) if isinstance(world, World) else [],
        "picture": fixed_picture(world),
    }


@api.post("/completions")
def completions() -> dict[str, Any]:
    asked = sent()
    text, known = asked.caption, asked.semantics.vocabulary
    entry, found = read_entry(text, known), pyshape.complete(text, vocabulary=known)
    listed = {"completions": [completion._asdict() for completion in found]}
    return listed | entry.to_dict() | words.offers(entry, found, known)


@api.post("/explanation")
def explanation() -> dict[str, Any]:
    asked = sent()
    return explained(asked.caption, asked.scene, asked.semantics)


@api.post("/truth-map")
def truth_map() -> dict[str, Any]:
    asked = sent()
    if len(asked.objects) != 1:
        raise InputError("select one object")
    world, (index,) = checked_world(asked.world), asked.objects
    caption = caption_in(asked.caption, world.vocabulary)
    truths = pyshape.truth_map(caption, world, index, asked.size, **keywords(asked.semantics))
    return {"truths": truths.tolist()}


@api.post("/groups")
def groups() -> dict[str, Any]:
    world = checked_world(sent().world)
    found = pyshape.groups(world, method="gaps")
    lines = [
        {"points": line.points, "color": line.color} for line in grouped_figure(world, found).lines
    ]
    return {"groups": found.groups, "lines": lines}


@api.post("/generate")
def generate() -> dict[str, Any]:
    asked = sent()
    semantics, vocabulary = asked.semantics, asked.semantics.vocabulary
    wishes = Wishes(
        [whole_caption_in(text, vocabulary) for text in asked.captions],
        [caption_in(text, vocabulary) for text in asked.false],
        [caption_in(text, vocabulary) for text in asked.ambiguous],
    )
    with _searching():
        if asked.only:
            worlds = named_only(asked.captions, wishes, asked.seed, SEARCH_SECONDS, semantics)
        else:
            worlds = candidates(wishes, asked.layout, asked.seed, SEARCH_SECONDS, semantics)
    if asked.background:
        worlds = [repainted(world, asked.background, wishes, semantics) for world in worlds]
    return {"worlds": [world.to_dict() for world in worlds]}


@api.post("/flip")
def flip() -> dict[str, Any]:
    asked = sent()
    world = checked_world(asked.world)
    with _searching():
        found = pyshape.flip(
            whole_caption_in(asked.caption, world.vocabulary),
            world,
            to=asked.to,
            seed=asked.seed,
            time_limit=SEARCH_SECONDS,
            **keywords(asked.semantics),
        )
    return changes(world, found) | {
        "world": checked_world(found.world.to_dict()).to_dict(),  # it may have grown too large
        "edits": list(map(str, found.edits)),
        "minimal": found.minimal,
    }


@api.post("/refer")
def refer() -> dict[str, Any]:
    asked = sent()
    world, settings = checked_world(asked.world), keywords(asked.semantics)
    with _searching():
        return asdict(pyshape.refer(asked.objects, world, time_limit=SEARCH_SECONDS, **settings))


@api.post("/picture.<any(png, svg):kind>")
def picture(kind: str) -> Response:
    world = sent().scene
    if kind == "svg":
        return Response(svg([marked(world)], _EXPORT_SIZE), mimetype="image/svg+xml")
    return Response(png(pyshape.render(world, _EXPORT_SIZE)), mimetype="image/png")
