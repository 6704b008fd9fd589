"""A model's reply as bounded text, and the parts of it that the model marked as its answer."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

_KEPT = 20_000  # characters at each end of a long reply
_MOST_PARTS = 64  # messages, or parts of one
_NESTING = 12
_CANDIDATES = ("choices", "candidates")
# The fields that lead to the text. The first that a record has is followed.
_WRAPPERS = (*_CANDIDATES, "message", "response", "body", "result", "output", "parts")
_TEXTS = ("generated_text", "content", "output_text", "text")
_UNSPOKEN = ("thinking", "redacted_thinking", "reasoning", "reasoning_text", "tool_use", "refusal")
_THINKING = r"(?:think|thinking|thought|reasoning|analysis)"
_THOUGHT_START = re.compile(rf"<{_THINKING}>", re.IGNORECASE)
_THOUGHT_END = re.compile(rf"</{_THINKING}>", re.IGNORECASE)
_TAG = re.compile(r"<(/?)(?:final[_ ])?answer>|<\|(begin|end)_of_box\|>", re.IGNORECASE)
_BRACE = re.compile(r"\\(?:boxed|fbox) ?\{|[{}]")
_LEAD_IN = r"(?: \([^()\n]{1,30}\))?[*_ ]{0,4}(?::|=|is\b[*_ ]{0,4}:?)[*_\s]{0,20}"
_LEAD_INS = [
    re.compile(rf"\b{words}{_LEAD_IN}", re.IGNORECASE)
    for words in ("final answer", "(?:answer|verdict|(?:correct|right) (?:option|choice))")
]
_TEMPLATE_TOKEN = re.compile(r"<\|(?:im_end|endoftext|eot_id|end)\|>|<end_of_\w{1,12}>|</s>")
_TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\u200b\ud800-\udfff\ufeff]")


def text_of(reply: object) -> str:
    """The text of a string, a conversation, a pipeline's result or an API's response.

    Of a conversation it is the assistant's last message, and of several candidates the first.
    Thinking is left out. Whatever holds no text gives none.
    """
    return _text(reply, 0) or ""


def text_or_json(reply: object) -> str:
    """Boxes or a world that were decoded already, as JSON again; of any other reply, its text."""
    text = _text(reply, 0)
    if text is not None or not isinstance(reply, (list, tuple, dict, np.ndarray)):
        return text or ""
    encoder = json.JSONEncoder(default=lambda value: value.tolist())
    try:
        return "".join(islice(encoder.iterencode(reply), _KEPT))
    except (AttributeError, RecursionError, TypeError, ValueError):
        return ""


def _text(reply: object, depth: int) -> str | None:
    """None for other data than a reply, and empty for a reply that says nothing."""
    if isinstance(reply, str):
        return reply
    if isinstance(reply, (bytes, bytearray)):
        return reply.decode(errors="replace")
    if isinstance(reply, (int, float)):
        return str(reply) if abs(reply) <= sys.float_info.max else ""
    if isinstance(reply, Decimal):
        return str(reply)
    if reply is None or depth >= _NESTING:
        return None
    if isinstance(reply, (list, tuple)) or (isinstance(reply, np.ndarray) and reply.ndim == 1):
        return _text_of_parts(list(reply[-_MOST_PARTS:]), depth + 1)
    if getattr(reply, "shape", None) == () and hasattr(reply, "item"):  # NumPy's, PyTorch's
        return _text(reply.item(), depth + 1)
    return _text_of_record(reply, depth + 1)


def _field(record: object, name: str) -> Any:
    """The APIs' client libraries give objects with the same fields as their JSON."""
    return record.get(name) if isinstance(record, Mapping) else getattr(record, name, None)


def _word(record: object, name: str) -> str:
    return value if isinstance(value := _field(record, name), str) else ""


def _text_of_record(record: object, depth: int) -> str | None:
    if _is_unspoken(record):
        return ""
    for name in (*_WRAPPERS, *_TEXTS):
        value = _field(record, name)
        if value is None or (name in _WRAPPERS and isinstance(value, (str, int, float))):
            continue  # such as an error's message
        if name in _CANDIDATES and isinstance(value, (list, tuple, np.ndarray)):
            value = value[:1]
        text = _text(value, depth)
        return text and text.removeprefix(_word(record, "input_text"))
    return "" if _word(record, "role") or _field(record, "error") is not None else None


def _is_unspoken(block: object) -> bool:
    return _word(block, "type") in _UNSPOKEN or _field(block, "thought") is True


def _text_of_parts(parts: list[object], depth: int) -> str | None:
    if messages := [part for part in parts if _word(part, "role")]:
        own = [each for each in messages if _word(each, "role") in ("assistant", "model")]
        return _text(own[-1], depth) if own else ""
    is_generated = bool(parts) and _field(parts[0], "generated_text") is not None
    if is_generated or (len(parts) == 1 and not isinstance(parts[0], Number)):
        return _text(parts[0], depth)
    # Only one part of a list is followed, so a list that holds itself costs nothing.
    texts = [text for text in map(_text_of_block, parts) if text is not None]
    return "\n".join(filter(None, texts)) if texts else None


def _text_of_block(block: object) -> str | None:
    if isinstance(block, str):
        return block
    return "" if _is_unspoken(block) else _word(block, "text") or _word(block, "content") or None


def spoken(reply: object) -> str:
    """What a reply says after its thinking. The middle of a very long one is left out."""
    text = text_of(reply)
    if len(text) > 2 * _KEPT:
        text = f"{text[:_KEPT]}\n…\n{text[-_KEPT:]}"
    text = unicodedata.normalize("NFC", text)
    text = _THOUGHT_END.split(_TERMINAL_COLOR.sub("", text).translate(_FULL_WIDTH))[-1]
    if (unfinished := _THOUGHT_START.search(text)) and not _TAG.search(text):
        text = text[: unfinished.start()]
    return _UNPRINTABLE.sub(" ", _TEMPLATE_TOKEN.sub("", text)).strip()


def enclosed(text: str) -> list[str]:
    """What stands in answer tags, or else in `\\boxed{}`."""
    tagged = [part for part in _tagged(text) if part.strip(" .…\n")]
    boxed = [part for each in tagged or [text] for part in _boxed(each) if part.strip()]
    return boxed or tagged


def announced(text: str) -> list[str]:
    """What follows each "Final answer:", or else each "Answer:" and the like."""
    return next(filter(None, (pattern.split(text)[1:] for pattern in _LEAD_INS)), [])


def _tagged(text: str) -> Iterator[str]:
    start = None
    for tag in _TAG.finditer(text):
        if not tag[1] and tag[2] != "end":
            start = tag.end()
        elif start is not None:
            yield text[start : tag.start()]
            start = None
    if start is not None:  # generation often stops at the closing tag
        yield text[start:]


def _boxed(text: str) -> Iterator[str]:
    start = depth = 0
    for brace in _BRACE.finditer(text):
        if not depth:
            start, depth = brace.end(), int(len(brace[0]) > 1)
            continue
        depth += -1 if brace[0] == "}" else 1
        if not depth:
            yield text[start : brace.start()]
