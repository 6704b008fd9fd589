"""Renders an untrusted SVG: it opens no other file or address, and its work is bounded."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, tostring

import resvg_py
from defusedxml import DefusedXmlException, ElementTree

from pyshape.domains.shapes.reading.css import simplify_styles
from pyshape.engine.deadline import default_limit
from pyshape.errors import InputError

MAX_CHARACTERS = 500_000
MAX_ELEMENTS = 5000  # with each `use` written out
MAX_DEPTH = 64
_SECONDS = 3
_SIDE = 640  # pixels, as it is drawn
_USUAL_SIZE = 512  # of one that gives none

_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
# Text is no shape, and the others bring in other files, or only blur what is there.
_LEFT_OUT = {"text", "image", "foreignobject", "script", "filter", "metadata"}
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 3.78, "cm": 37.8, "in": 96, "em": 16}
# In a process of its own, which can be stopped, and whose crash costs nothing.
_RENDER = """
import sys
sys.path.insert(0, sys.argv[1])
from resvg_py import svg_to_bytes
text = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(bytes(svg_to_bytes(text, skip_system_fonts=True, dpi=96)))
"""


def last_svg(text: str) -> str | None:
    """The last whole one in a text, such as a model's reply."""
    opened, last = list[int](), None
    for tag in re.finditer(r"<(/?)svg(?:\s[^<>]{0,4000})?>", text):
        if tag[1] and opened:
            last = slice(opened.pop(), tag.end())
        elif not tag[1] and not tag[0].endswith("/>"):
            opened.append(tag.start())
    return text[last] if last else None


def rendered(text: str) -> bytes:
    """The PNG of the last SVG in the text."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the SVG is too long; the limit is {MAX_CHARACTERS:,} characters")
    root = _parsed(text)
    _require_small(root)
    _strip(root)
    simplify_styles(root)
    _resize(root)
    command = [sys.executable, "-I", "-S", "-c", _RENDER, str(Path(resvg_py.__file__).parents[1])]
    try:
        seconds = default_limit(_SECONDS)
        done = subprocess.run(command, input=tostring(root), capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise InputError(f"the SVG takes over {seconds:g} s to draw") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"the SVG cannot be drawn: {cause:.200}")
    return done.stdout


def _parsed(text: str) -> Element:
    if (svg := last_svg(text)) is None:
        raise InputError("there is no whole <svg> ... </svg> in it")
    opening = svg.partition(">")[0]
    missing = (
        f' {key}="{uri}"'
        for key, uri in _NAMESPACES.items()
        if not re.search(rf"{key}\s*=", opening)
    )
    lines_before = "\n" * text[: text.rindex(svg)].count("\n")  # so that an error has its line
    try:
        # Its document type is left behind, so no entity can be declared.
        root: Element = ElementTree.fromstring(f"{lines_before}<svg{''.join(missing)}{svg[4:]}")
    except (ParseError, DefusedXmlException, ValueError) as error:
        raise InputError(f"not valid SVG: {error}") from None
    return root


def _name(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _require_small(root: Element) -> None:
    by_id = {f"#{each.get('id')}": each for each in root.iter() if each.get("id")}
    pending, count = [(root, 0)], 0
    while pending:
        (element, depth), count = pending.pop(), count + 1
        if count + len(pending) > MAX_ELEMENTS or depth > MAX_DEPTH:
            limit = f"{MAX_ELEMENTS:,} elements, nested {MAX_DEPTH} deep"
            raise InputError(f"the SVG is too large; the limit is {limit}")
        links = (value.strip() for key, value in element.items() if _name(key) == "href")
        used = [by_id[link] for link in links if link in by_id]
        pending += [(each, depth + 1) for each in (*element, *used)]


def _strip(root: Element) -> None:
    for element in list(root.iter()):
        element[:] = [child for child in element if _name(child.tag) not in _LEFT_OUT]
        for key, value in element.items():
            if _name(key) == "filter" or (_name(key) == "href" and value.strip()[:1] != "#"):
                del element.attrib[key]


def _length(text: str | None) -> float | None:
    match = re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]{1,20})?)\s*([a-z]*)\s*", text or "")
    return float(match[1]) * _PIXELS_IN[match[2]] if match and match[2] in _PIXELS_IN else None


def _resize(root: Element) -> None:
    width, height = _length(root.get("width")), _length(root.get("height"))
    view = list(map(_length, re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]))
    if len(view) == 2 and all(view):
        width, height = (width, height) if width and height else view
    else:
        width, height = width or _USUAL_SIZE, height or _USUAL_SIZE
        root.set("viewBox", f"0 0 {width} {height}")
    assert width and height
    for name, length in (("width", width), ("height", height)):
        root.set(name, str(max(8, round(_SIDE * length / max(width, height)))))
