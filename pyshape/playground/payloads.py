"""What a request holds, and how much of it there may be."""

import io
from typing import Annotated, Any

from flask import abort, current_app, request
from msgspec import Meta, Struct

from pyshape.domains.loading import world_from_dict
from pyshape.domains.shapes.drawing.figure import figure_of
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Reading, Semantics
from pyshape.errors import InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import convert, json_records, lines_in
from pyshape.scene.domain import Scene

MAX_OBJECTS = 30
MAX_CAPTIONS = 30
MAX_CAPTION_LENGTH = 4000
MAX_REQUEST_BYTES = 256_000
MAX_FILE_BYTES = 32_000_000

_Text = Annotated[str, Meta(max_length=MAX_CAPTION_LENGTH)]
_Texts = Annotated[tuple[_Text, ...], Meta(max_length=MAX_CAPTIONS)]


class Sent(Struct):
    """Every route reads what it needs of these."""

    world: Any = None
    caption: _Text = ""
    captions: _Texts = ()
    false: _Texts = ()
    ambiguous: _Texts = ()
    objects: tuple[int, ...] = ()
    seed: int = 0
    to: str | None = None
    reading: Reading | None = None
    layout: str | None = None
    only: bool = False
    background: str | None = None
    size: int = 64

    @property
    def semantics(self) -> Semantics:
        usual = served_semantics()
        if scene := fixed_scene(self.world):
            return semantics_of(None, None, "everyday", [scene])
        return usual._replace(reading=self.reading or usual.reading)

    @property
    def scene(self) -> Any:
        return fixed_scene(self.world) or checked_world(self.world)


def served_semantics() -> Semantics:
    return current_app.config["SEMANTICS"]


def keywords(semantics: Semantics) -> dict[str, Any]:
    """As the public functions take them."""
    return {name: getattr(semantics, name) for name in ("vocabulary", "margins", "reading")}


def sent() -> Sent:
    if len(request.get_data()) > MAX_REQUEST_BYTES:
        abort(413, f"a request holds up to {MAX_REQUEST_BYTES:,} bytes")
    return convert(first_record("request")[1], Sent)


def fixed_scene(world: Any) -> Scene | None:
    """The page keeps a scene of another domain, uneditable, under `fixed` in an empty world."""
    if not (isinstance(world, dict) and "fixed" in world):
        return None
    scene: Scene = world_from_dict(world["fixed"])
    if scene.size > MAX_OBJECTS or not figure_of(scene):
        raise InputError(
            f"the playground shows scenes that have places, of up to {MAX_OBJECTS} objects"
        )
    return scene


def shown_world(data: Any) -> dict[str, Any]:
    """As the page keeps it."""
    world = checked_world(data).to_dict()
    return world | {"fixed": data["fixed"]} if fixed_scene(data) else world


def checked_world(data: Any) -> World:
    world = world_from_dict(data, vocabulary=served_semantics().vocabulary)
    if len(world.objects) > MAX_OBJECTS:
        raise InputError(
            f"the playground holds up to {MAX_OBJECTS} objects, not {len(world.objects)}"
        )
    return world


def first_record(name: str) -> tuple[str, Any]:
    lines = lines_in(name, io.BytesIO(request.get_data()))
    place, record = next(json_records(name, lines), (name, InputError(f"{name}: it is empty")))
    if isinstance(record, InputError):
        raise record
    return place, record
