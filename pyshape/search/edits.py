"""The result of a flip, and its edits in words."""

from dataclasses import dataclass
from typing import Any

from pyshape.engine.semantics import Verdict
from pyshape.english.printer import with_article

LISTED_KINDS = ("set", "link", "unlink")  # the edits to what a scene lists by name


@dataclass(frozen=True)
class Edit:
    """One change. `object` is an index in the original world, or -1 where no one object changes.
    An added shape has its index in the new world; other added objects follow the old ones."""

    kind: str
    object: int
    before: dict[str, Any]
    after: dict[str, Any]

    def __str__(self) -> str:
        if self.kind in ("link", "unlink"):
            ((name, objects),) = (self.before | self.after).items()
            if objects is None:
                return f"unlink all objects: {name} unknown -> none"
            others = " and ".join(f"object {number}" for number in objects[1:])
            return f"{self.kind} object {self.object}: {name.replace('_', ' ')} {others}"
        if self.kind == "set":
            ((name, new),) = self.after.items()
            values = ("unknown" if v is None else str(v).lower() for v in (self.before[name], new))
            return f"set object {self.object}: {name} {' -> '.join(values)}"
        change = " -> ".join(self._words(fields) for fields in (self.before, self.after) if fields)
        edited = "the background" if self.kind == "repaint" else f"object {self.object}"
        return f"{self.kind} {edited}: {change or 'an object'}"

    def _words(self, fields: dict[str, Any]) -> str:
        if self.kind in ("add", "remove") and isinstance(fields.get("x"), float):
            return with_article("{color} {shape} at ({x:.3g}, {y:.3g})".format(**fields))
        words = []
        for name, value in fields.items():
            if isinstance(value, bool):
                words.append(name if value else f"not {name}")
            elif isinstance(value, (int, float)):
                words.append(f"{name} {value:.3g}")
            else:
                words.append(f"{name} {value}" if self.kind in ("add", "remove") else value)
        return ", ".join(words)


@dataclass(frozen=True)
class Flip:
    """The edited world and its verdict. `minimal` says that fewer edits are proved not to do."""

    world: Any
    verdict: Verdict
    edits: tuple[Edit, ...]
    minimal: bool
