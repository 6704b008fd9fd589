"""Results go to standard output; progress and messages to standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from pyshape.cli import BAD_INPUT
from pyshape.domains.shapes.drawing.figure import Figure, with_images
from pyshape.domains.shapes.geometry.boxes import box_numbers
from pyshape.domains.shapes.world import World
from pyshape.errors import InputError
from pyshape.files import require_free

_QUIET_SECONDS = 1.0
_LOG_SECONDS = 5.0


def print_json(value: Any) -> None:
    try:
        print(json.dumps(value, allow_nan=False))
    except ValueError:
        # A row that is passed through may hold NaN, which JSON can only carry as text.
        print(json.dumps(json.loads(json.dumps(value), parse_constant=str)))


def world_heading(index: int, world: Any) -> str:
    """For one of several, with its picture's name if it has one."""
    return f"world {index}{f' ({one_line(world.names[-1])})' if world.names else ''}  "


def one_line(text: object) -> str:
    """Users' text without line breaks or terminal escapes."""
    return "".join(c if c.isprintable() else " " for c in str(text))


def counted(count: int, plural: str) -> str:
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def note(message: object) -> None:
    click.echo(message, err=True)


def print_world(world: Any, heading: str) -> None:
    if isinstance(world, World):
        _print_shapes(world, heading)
        lines = world.given.relation_lines()
    else:
        print(f"{heading}: {counted(world.size, 'objects')}")
        lines = world.given.lines()
    for line in lines:
        print(f"  {line}")


def _print_shapes(world: World, heading: str) -> None:
    background = "" if world.background == "black" else f" on {world.background}"
    count = len(world.objects)
    boxes = f" and {len(world.boxes)} box{'es' * (len(world.boxes) > 1)}" if world.boxes else ""
    print(f"{heading}: {count} object{'' if count == 1 else 's'}{boxes}{background}")
    for index, (item, home) in enumerate(zip(world.objects, box_numbers(world), strict=True)):
        print(
            f"  {index:>2}  {item.color + ' ' + item.shape:<20} at ({item.x:.2f}, {item.y:.2f})"
            f"  width {item.width:.2f}  shade {item.shade:+.2f}"
            + ("" if home is None else f"  in box {home}")
            + f"  {world.given.of_object(index)}".rstrip()
        )
    for index, box in enumerate(world.boxes, count):
        print(
            f"  {index:>2}  {'box':<20} at ({box.x:.2f}, {box.y:.2f})"
            f"  width {box.width:.2f}  height {box.height:.2f}"
        )


class Picture:
    """A picture to write. One that could not be is refused here, before the work for it is done."""

    def __init__(self, path: str, size: int, overwrite: bool, images: Path | None = None) -> None:
        from pyshape.domains.shapes.drawing import pictures  # Pillow is slow to import

        pictures.require_picture_name(path)
        pictures.require_size(size)
        require_free(path, overwrite)
        self._images = images
        self._save = partial(pictures.save_figures, path=path, size=size, overwrite=overwrite)

    def save(self, figures: list[Figure]) -> None:
        """Without a figure, no file is written."""
        if figures:
            self._save([with_images(figure, self._images) for figure in figures])


class Problems:
    """Reports bad rows as they come, so that the good ones still get their results."""

    def __init__(self) -> None:
        self.count = 0

    def report(self, error: InputError | str) -> None:
        self.count += 1
        note(f"error: {error}")

    def exit_if_any(self) -> None:
        if self.count:
            sys.stdout.flush()
            click.get_current_context().exit(BAD_INPUT)


@contextmanager
def progress(what: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A function to call with the number done. Short runs show nothing."""
    due = time.monotonic() + _QUIET_SECONDS
    bar: Any = None

    def update(done: int) -> None:
        nonlocal due, bar
        if time.monotonic() < due:
            return
        if not sys.stderr.isatty():
            note(f"{done:,} of {total:,} {what}" if total else f"{counted(done, what)} so far")
            due = time.monotonic() + _LOG_SECONDS
            return
        if bar is None:
            bar = stack.enter_context(_bar())
            bar.add_task(what, total=total)
        bar.update(bar.task_ids[0], completed=done)
        due = time.monotonic() + 0.1

    with ExitStack() as stack:
        yield update


def _bar() -> Any:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
