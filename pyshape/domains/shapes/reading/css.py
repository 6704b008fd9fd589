"""Rewrites the CSS that browsers know and the renderer does not, which it would paint black."""

import re
from xml.etree.ElementTree import Element

from pyshape.errors import InputError

_FILTER = re.compile(r"(?<![\w-])filter\s*:[^;}]*")  # it only blurs what is there, and is slow
_DEFINITION = re.compile(r"(?<![\w-])(--[\w-]{1,80})\s*:\s*([^;}]{0,80})")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]{1,80})\s*(?:,((?:[^()]|\([^()]{0,80}\)){0,80}))?\)")
_COLOR = re.compile(
    r"(?<![\w#.-])(rebeccapurple|(rgba?|hsla?|hwb|(ok)?(lab|lch)|color)\([^()]{0,80}\))", re.I
)
_PLAIN_COLOR = re.compile(r"(rgb|hsl)a?\([0-9.%, ]*,[0-9.%, ]*\)")
_UNREAD = re.compile(r":(nth-|not\(|is\(|has\(|last-|first-of)|color-mix\(|calc\(")
_DASHES = re.compile(r"\s*([1-9]|1[0-9])(px)?([\s,]+([1-9]|1[0-9])(px)?)?\s*")
_GEOMETRY = ("x", "y", "cx", "cy", "r", "rx", "ry", "width", "height")
_PAINTS = ("fill", "stroke", "stop-color", "color", "style")


def simplify_styles(root: Element) -> None:
    sheets = [each for each in root.iter() if each.tag.endswith("style") and each.text]
    styles = [each.text or "" for each in sheets] + [each.get("style", "") for each in root.iter()]
    variables: dict[str, set[str]] = {}
    for name, value in _DEFINITION.findall(";".join(styles)):
        variables.setdefault(name, set()).add(value.strip())
    for sheet in sheets:
        sheet.text = _simplified(sheet.text or "", variables)
    for element in root.iter():
        for key, value in element.items():
            if key in _PAINTS or "var(" in value:
                element.set(key, _simplified(value, variables))
        for key, _, value in (part.partition(":") for part in element.get("style", "").split(";")):
            if key.strip() in _GEOMETRY and element is not root:
                element.set(key.strip(), value.strip())
        if _DASHES.fullmatch(element.get("stroke-dasharray", "")):  # a dashed circle is a circle
            del element.attrib["stroke-dasharray"]


def _simplified(css: str, variables: dict[str, set[str]]) -> str:
    def value(match: re.Match[str]) -> str:
        first, *others = variables.get(match[1], [match[2] or "none"])
        if others:
            raise InputError(f"its CSS gives {match[1]} several values, which is not read")
        return first

    css = _VARIABLE.sub(value, _VARIABLE.sub(value, _FILTER.sub("", css)))
    if unread := _UNREAD.search(css):
        raise InputError(f'its CSS has "{unread[0]}", which is not read')
    return _COLOR.sub(_as_hex, re.sub(r"\bbackground(?=\s*:)", "background-color", css))


def _as_hex(match: re.Match[str]) -> str:
    if _PLAIN_COLOR.fullmatch(match[0]):
        return match[0]
    from coloraide import Color  # slow to import

    found = Color.match(match[0], fullmatch=True)
    return found.color.convert("srgb").to_string(hex=True, fit="clip") if found else match[0]
