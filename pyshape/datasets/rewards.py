"""The score of one reply to one row, for reinforcement learning and evaluation harnesses."""

from collections.abc import Mapping, Sequence, Sized
from typing import Any

from pyshape.datasets.tasks import TASKS, task_of
from pyshape.datasets.tasks.base import meaning_in
from pyshape.datasets.tasks.plain_rows import is_missing, plain_row
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.errors import InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import located
from pyshape.scene.vocabulary import Vocabulary

_TASK_COLUMNS = {name for task in TASKS.values() for name in task.columns} - {"task"}


def reward(row: Mapping[str, Any], text: object, *, vocabulary: Vocabulary | None = None) -> float:
    """From 0 to 1, for a reply to a stored row or to a `Dataset`'s item, of any task.

    Args:
        row: its fields tell the task.
        text: a string, a list of chat messages, a pipeline's result or an API's response. One with
            no answer in it gets 0, and none raises.
        vocabulary: for questions whose answers are your own words.
    """
    plain = plain_row(row)
    task, semantics = task_of(plain), semantics_of(vocabulary, None, None)
    return task.judge(plain, task.reply_to(plain, text), semantics) or 0.0


def chat_reward(
    prompts: Sequence[Any] | None = None, completions: Sequence[Any] = (), **columns: Any
) -> list[float | None]:
    """The reward of each completion, in the form that TRL's trainers call.

    A row of some other task, in a mixed dataset, gets None.

    Args:
        prompts: not used, since each row says what was asked.
        completions: the replies, each in any form that `reward` takes.
        columns: the rows' fields, each with a value for each completion; and `vocabulary`, as for
            `reward`. Other arguments, such as a trainer's state, are ignored.
    """
    vocabulary = columns.pop("vocabulary", None)
    lists = {name: list(values) for name, values in columns.items() if _is_column(values)}
    kept = {name: values for name, values in lists.items() if len(values) == len(completions)}
    if uneven := _TASK_COLUMNS & (lists.keys() - kept.keys()):
        name = min(uneven)
        raise InputError(f"{name}: {len(lists[name])} values for {len(completions)} completions")
    rewards: list[float | None] = []
    for number, completion in enumerate(completions):
        with located(f"completion {number} of {len(completions)}"):
            row = {name: values[number] for name, values in kept.items()}
            is_ours = _is_ours({k: v for k, v in row.items() if not is_missing(v)}, vocabulary)
            rewards.append(reward(row, completion, vocabulary=vocabulary) if is_ours else None)
    return rewards


def _is_ours(row: Mapping[str, Any], vocabulary: Vocabulary | None) -> bool:
    """Whole or broken. Other datasets have columns such as `question` and `label` too."""
    if "target_boxes" in row or ("construct" in row and row.keys() & {"group", "world"}):
        return True  # under whatever name a `task` column gives it
    if isinstance(name := row.get("task"), str) and name:
        return name in TASKS or name.lower().startswith("pyshape")
    if any(task.recognises(row) for task in TASKS.values()):
        return True
    text, task = row.get("caption"), TASKS["agreement"]
    return isinstance(text, str) and meaning_in(text, task, vocabulary or BUILT_IN) is not None


def _is_column(values: Any) -> bool:
    is_single = isinstance(values, str | bytes | Mapping) or getattr(values, "ndim", 1) == 0
    return isinstance(values, Sized) and not is_single
