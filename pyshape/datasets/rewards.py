"""The score of one reply to one row, for reinforcement learning and evaluation harnesses."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Sized
from statistics import fmean
from typing import Any

from pyshape.datasets.tasks import TASKS, task_of
from pyshape.datasets.tasks.base import Row, Task, meaning_in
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
    return reward_parts(row, text, vocabulary=vocabulary)["reward"]


def reward_parts(
    row: Mapping[str, Any], text: object, *, vocabulary: Vocabulary | None = None
) -> dict[str, float]:
    """The `reward` and, for `describe`, its `precision`, `coverage`, `placed` and `brevity`.

    The arguments are those of `reward`.
    """
    plain = plain_row(row)
    return _parts(task_of(plain), [(plain, text)], vocabulary)[0]


def _parts(
    task: Task, replies: Sequence[tuple[Row, object]], words: Vocabulary | None
) -> list[Any]:
    texts = [(row, task.reply_to(row, reply)) for row, reply in replies]
    found = task.parts(texts, semantics_of(words, None, None))
    return [each or dict.fromkeys(task.part_names, 0.0) for each in found]


def chat_reward(
    prompts: Sequence[Any] | None = None, completions: Sequence[Any] = (), **columns: Any
) -> list[float | None]:
    """The reward of each completion, in the form that TRL's trainers call.

    A row of some other task, in a mixed dataset, gets None.

    Args:
        prompts: not used, since each row says what was asked.
        completions: the replies, each in any form that `reward` takes.
        columns: the rows' fields, each with a value for each completion; and `vocabulary`, as for
            `reward`. TRL's `log_metric` gets the rewards' parts, and other arguments are ignored.
    """
    vocabulary = columns.pop("vocabulary", None)
    lists = {name: list(values) for name, values in columns.items() if _is_column(values)}
    kept = {name: values for name, values in lists.items() if len(values) == len(completions)}
    if uneven := _TASK_COLUMNS & (lists.keys() - kept.keys()):
        name = min(uneven)
        raise InputError(f"{name}: {len(lists[name])} values for {len(completions)} completions")
    by_task: dict[Task, dict[int, tuple[Row, object]]] = defaultdict(dict)
    for number, completion in enumerate(completions):
        with located(f"completion {number} of {len(completions)}"):
            row = {name: values[number] for name, values in kept.items()}
            if _is_ours({k: v for k, v in row.items() if not is_missing(v)}, vocabulary):
                plain = plain_row(row)
                by_task[task_of(plain)][number] = plain, completion
    found: dict[int, dict[str, float]] = {}
    for task, replies in by_task.items():
        try:
            found.update(
                zip(replies, _parts(task, list(replies.values()), vocabulary), strict=True)
            )
        except InputError:
            for number, reply in replies.items():  # to say which
                with located(f"completion {number} of {len(completions)}"):
                    _parts(task, [reply], vocabulary)
            raise
    if callable(log := columns.get("log_metric")):
        for name in {name for parts in found.values() for name in parts} - {"reward"}:
            log(f"pyshape/{name}", fmean(each[name] for each in found.values() if name in each))
    return [found[at]["reward"] if at in found else None for at in range(len(completions))]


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
    is_single = isinstance(values, (str, bytes, Mapping)) or getattr(values, "ndim", 1) == 0
    return isinstance(values, Sized) and not is_single
