"""What English means of a scene: of coloured shapes, or of a domain of your own.

The names listed here are the whole public interface; the modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyshape.asking.answering import ask as ask
    from pyshape.datasets.checking.auditing import Audit as Audit
    from pyshape.datasets.checking.auditing import audit as audit
    from pyshape.datasets.checking.comparing import Comparison as Comparison
    from pyshape.datasets.checking.comparing import compare as compare
    from pyshape.datasets.checking.grading import grade as grade
    from pyshape.datasets.dataset import Dataset as Dataset
    from pyshape.datasets.rewards import chat_reward as chat_reward
    from pyshape.datasets.rewards import reward as reward
    from pyshape.datasets.rewards import reward_parts as reward_parts
    from pyshape.domains.loading import load_worlds as load_worlds
    from pyshape.domains.loading import save_worlds as save_worlds
    from pyshape.domains.loading import world_from_dict as world_from_dict
    from pyshape.domains.shapes.drawing.pictures import render as render
    from pyshape.domains.shapes.drawing.pictures import save_picture as save_picture
    from pyshape.domains.shapes.margins import Margins as Margins
    from pyshape.domains.shapes.objects import Box as Box
    from pyshape.domains.shapes.objects import Object as Object
    from pyshape.domains.shapes.world import World as World
    from pyshape.domains.shapes.world import Worlds as Worlds
    from pyshape.domains.vocabularies import load_vocabulary as load_vocabulary
    from pyshape.engine.semantics import Verdict as Verdict
    from pyshape.english import Caption as Caption
    from pyshape.english import Completion as Completion
    from pyshape.errors import CaptionError as CaptionError
    from pyshape.errors import GaveUp as GaveUp
    from pyshape.errors import Impossible as Impossible
    from pyshape.errors import InputError as InputError
    from pyshape.errors import InputWarning as InputWarning
    from pyshape.errors import PyshapeError as PyshapeError
    from pyshape.evaluation.explanation import Explanation as Explanation
    from pyshape.evaluation.explanation import explain as explain
    from pyshape.evaluation.parsing import complete as complete
    from pyshape.evaluation.parsing import parse as parse
    from pyshape.evaluation.truth_map import truth_map as truth_map
    from pyshape.evaluation.verdicts import evaluate as evaluate
    from pyshape.evaluation.verdicts import evaluate_all as evaluate_all
    from pyshape.evaluation.verdicts import evaluate_pairs as evaluate_pairs
    from pyshape.evaluation.verdicts import facts as facts
    from pyshape.grouping.clustering import Grouping as Grouping
    from pyshape.grouping.clustering import cluster as cluster
    from pyshape.playground.server import serve as serve
    from pyshape.referring.perspectives import Perspectives as Perspectives
    from pyshape.referring.perspectives import perspectives as perspectives
    from pyshape.referring.referring import Reference as Reference
    from pyshape.referring.referring import refer as refer
    from pyshape.referring.resolving import Resolution as Resolution
    from pyshape.referring.resolving import resolve as resolve
    from pyshape.referring.shape_groups import groups as groups
    from pyshape.scene.domain import Scene as Scene
    from pyshape.scene.vocabulary import Vocabulary as Vocabulary
    from pyshape.scoring.adherence import adherence as adherence
    from pyshape.scoring.answers import Answers as Answers
    from pyshape.scoring.scores import Scores as Scores
    from pyshape.scoring.scores import score as score
    from pyshape.search.edits import Edit as Edit
    from pyshape.search.edits import Flip as Flip
    from pyshape.search.enumeration import count_worlds as count_worlds
    from pyshape.search.enumeration import enumerate_worlds as enumerate_worlds
    from pyshape.search.flipping import flip as flip
    from pyshape.search.generation import generate as generate
    from pyshape.search.reasoning import Answer as Answer
    from pyshape.search.reasoning import entails as entails
    from pyshape.search.reasoning import equivalent as equivalent
    from pyshape.search.reasoning import trivial as trivial

__version__ = "0.1.0"

# Each module is imported on first use, so that a command loads only what it needs.
_PUBLIC = {
    "errors": "PyshapeError InputError InputWarning CaptionError Impossible GaveUp",
    "scene.vocabulary": "Vocabulary",
    "scene.domain": "Scene",
    "english": "Caption Completion",
    "evaluation.parsing": "complete parse",
    "domains.shapes.objects": "Box Object",
    "domains.shapes.world": "World Worlds",
    "domains.loading": "load_worlds save_worlds world_from_dict",
    "domains.shapes.drawing.pictures": "render save_picture",
    "domains.shapes.margins": "Margins",
    "engine.semantics": "Verdict",
    "domains.vocabularies": "load_vocabulary",
    "evaluation.verdicts": "evaluate evaluate_all evaluate_pairs facts",
    "evaluation.truth_map": "truth_map",
    "asking.answering": "ask",
    "playground.server": "serve",
    "evaluation.explanation": "Explanation explain",
    "grouping.clustering": "Grouping cluster",
    "referring.shape_groups": "groups",
    "referring.perspectives": "Perspectives perspectives",
    "referring.referring": "Reference refer",
    "referring.resolving": "Resolution resolve",
    "scoring.answers": "Answers",
    "scoring.adherence": "adherence",
    "scoring.scores": "Scores score",
    "datasets.dataset": "Dataset",
    "datasets.checking.auditing": "Audit audit",
    "datasets.checking.comparing": "Comparison compare",
    "datasets.checking.grading": "grade",
    "datasets.rewards": "chat_reward reward reward_parts",
    "search.generation": "generate",
    "search.enumeration": "count_worlds enumerate_worlds",
    "search.reasoning": "Answer entails equivalent trivial",
    "search.edits": "Edit Flip",
    "search.flipping": "flip",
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
