"""What a request holds, and how much of it there may be."""

import io
from typing import Annotated, Any

from flask import abort, current_app, request
from msgspec import Meta, Struct

from pyshape.domains.loading import world_from_dict
from pyshape.domains.shapes.reading import SUFFIXES
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Reading, Semantics
from pyshape.errors import InputError
from pyshape.files import convert, json_records, lines_in, located

MAX_OBJECTS = 30
MAX_CAPTIONS = 30
MAX_CAPTION_LENGTH = 600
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
        return usual._replace(reading=self.reading or usual.reading)


def served_semantics() -> Semantics:
    return current_app.config["SEMANTICS"]


def keywords(semantics: Semantics) -> dict[str, Any]:
    """As the public functions take them."""
    return {name: getattr(semantics, name) for name in ("vocabulary", "margins", "reading")}


def sent() -> Sent:
    if len(request.get_data()) > MAX_REQUEST_BYTES:
        abort(413, f"a request holds up to {MAX_REQUEST_BYTES:,} bytes")
    return convert(_first_record("request")[1], Sent)


def sent_file(name: str) -> World:
    """The first world of the file that is the request's body."""
    is_picture = name.lower().endswith(SUFFIXES)
    place, record = (name, request.get_data()) if is_picture else _first_record(name)
    with located(place):
        return checked_world(record)


def checked_world(data: Any) -> World:
    world = world_from_dict(data, vocabulary=served_semantics().vocabulary)
    if len(world.objects) > MAX_OBJECTS:
        raise InputError(
            f"the playground holds up to {MAX_OBJECTS} objects, not {len(world.objects)}"
        )
    return world


def _first_record(name: str) -> tuple[str, Any]:
    lines = lines_in(name, io.BytesIO(request.get_data()))
    place, record = next(json_records(name, lines), (name, InputError(f"{name}: it is empty")))
    if isinstance(record, InputError):
        raise record
    return place, record
