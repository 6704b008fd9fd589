"""What English captions mean over worlds of coloured shapes.

The names listed here are the whole public interface; the modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyshape.caption import Caption as Caption
    from pyshape.caption import parse as parse

__version__ = "0.1.0"

# Each module is imported on first use, so that a command loads only what it needs.
_PUBLIC = {
    "errors": "PyshapeError InputError CaptionError GaveUp",
    "vocabulary": "Vocabulary",
    "caption": "Caption parse",
    "world.model": "Object World Worlds",
    "world.formats": "load_worlds save_worlds world_from_dict",
    "world.pictures": "render save_picture",
    "engine.values": "Margins Verdict",
    "engine.extension": "load_vocabulary",
    "engine.evaluation": "evaluate evaluate_all evaluate_pairs facts",
    "engine.explanation": "Explanation explain",
    "datasets.scoring": "Scores score",
    "search.generation": "generate",
}
_MODULE_OF = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'pyshape' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"pyshape.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
