"""Drives a ShapeWorld checkout, with its sentence realiser switched off."""

import json
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from benchmarks.translation import Inexpressible, Translator
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.world import World
from pyshape.english import Caption

DATASETS = (
    "existential",
    "relational",
    "selection",
    "quantification",
    "quantification_complex",
    "logical",
)
SIZE = 64


class Peer:
    def __init__(self, checkout: Path) -> None:
        sys.dont_write_bytecode = True  # leave the checkout as it is
        sys.path.insert(0, str(checkout))
        # The real package needs pydmrs and downloads a grammar.
        realizers: Any = ModuleType("shapeworld.realizers")
        realizers.CaptionRealizer = SilentRealizer
        sys.modules[realizers.__name__] = realizers
        self._english = checkout / "shapeworld/realizers/dmrs/languages/english.json"
        self._worlds = import_module("shapeworld.world")
        self._captions = import_module("shapeworld.captions")

    def caption(self, caption: Caption) -> Any:
        """Raises Inexpressible where ShapeWorld has no such caption."""
        return Translator(self._captions, caption.vocabulary).sentence(caption.root)

    def world(self, world: World) -> Any:
        entities = [_entity(*entry) for entry in enumerate(world.objects)]
        model = {"size": SIZE, "color": {"name": world.background}, "entities": entities}
        return self._worlds.World.from_model(model)

    def truth(self, caption: Any, world: Any) -> int:
        """+1, 0 or -1, for a caption and a world of its own."""
        predication = self._captions.PragmaticalPredication(agreeing=world.entities)
        caption.apply_to_predication(predication=predication)
        return int(caption.agreement(predication=predication, world=world))

    def evaluates(self, caption: Caption, world: World) -> bool:
        """ShapeWorld lacks some constructs, and fails on some nestings of those that it has."""
        try:
            self.truth(self.caption(caption), self.world(world))
        except (Inexpressible, AssertionError, AttributeError, IndexError, TypeError):
            return False
        return True

    def sampler(self, objects: int) -> Any:
        """Each call of the result gives a random world, or None where placing objects failed."""
        generators = import_module("shapeworld.generators")
        sampler = generators.RandomAttributesGenerator(entity_counts=(objects,))
        sampler.initialize(mode=None)
        return sampler

    def dataset(self, name: str) -> Any:
        """One of DATASETS. Its `generate(n)` makes everything but the English."""
        module = import_module(f"shapeworld.datasets.agreement.{name}")
        dataset = getattr(module, name.title().replace("_", "") + "Dataset")
        return dataset(caption_realizer=SilentRealizer(self._english))


def _entity(index: int, item: Object) -> dict[str, Any]:
    # `from_model` takes whole widths, although `model` writes half widths.
    return {
        "id": index,
        "shape": {"name": item.shape, "size": {"x": item.width, "y": item.height}},
        "color": {"name": item.color, "shade": item.shade},
        "texture": {"name": "solid"},
        "center": {"x": item.x, "y": item.y},
        "rotation": (item.rotation + 180) % 360 / 360,  # in turns, from pointing down
    }


class SilentRealizer:
    """Tells ShapeWorld's captioners what English can say, and says nothing."""

    def __init__(self, english: Path) -> None:
        tables = json.loads(english.read_text(encoding="utf-8"), object_hook=_with_number_keys)
        self.attributes = _without(tables["attributes"], "relation")
        self.selectors = _without(tables["selectors"], "unique")
        self.relations = _without(tables["relations"], "attribute", "type")
        self.quantifiers = tables["quantifiers"]
        self.number_bounds = tables["number-bounds"]
        self.comparative_quantifiers = tables["comparative-quantifiers"]
        self.propositions = tables["propositions"]

    def realize(self, captions: list[Any]) -> list[str]:
        return ["."] * len(captions)


def _without(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in keys}


def _with_number_keys(table: dict[str, Any]) -> dict[str | float, Any]:
    def number(key: str) -> str | float:
        with suppress(ValueError):
            return float(key) if "." in key else int(key)
        return key

    return {number(key): value for key, value in table.items()}
