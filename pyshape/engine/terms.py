"""Names as they appear in facts."""

import re

from clingo import String

_CONSTANT = re.compile("[a-z][a-z0-9_]*")


def term(name: str) -> str:
    """A plain word is a constant; any other name is quoted, so that it stays text."""
    return name if _CONSTANT.fullmatch(name) and name != "not" else str(String(name))
