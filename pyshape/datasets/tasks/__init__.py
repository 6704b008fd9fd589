"""The tasks that a dataset can set. Each has a module, and `base.py` says what it owns."""

from pyshape.datasets.tasks.agreement import Agreement
from pyshape.datasets.tasks.base import Row, Task
from pyshape.datasets.tasks.construct import Construct
from pyshape.datasets.tasks.describe import Describe
from pyshape.datasets.tasks.draw import Draw
from pyshape.datasets.tasks.few_shot import FewShot
from pyshape.datasets.tasks.minimal_pairs import MinimalPairs
from pyshape.datasets.tasks.reference import Reference
from pyshape.datasets.tasks.vqa import Vqa
from pyshape.errors import InputError, unknown

TASKS: dict[str, Task] = {
    "draw": Draw(),  # first, since its rows say that they are its own
    "agreement": Agreement(),
    "minimal_pairs": MinimalPairs(),
    "few_shot": FewShot(),
    "reference": Reference(),
    "describe": Describe(),
    "construct": Construct(),
    "vqa": Vqa(),
}


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise unknown("task", name, TASKS).at("task")
    return TASKS[name]


def task_of(row: Row) -> Task:
    """The first whose fields the row has."""
    for task in TASKS.values():
        if task.recognises(row):
            return task
    raise InputError(f"this is no row of a dataset; its keys are {', '.join(map(str, row)):.120}")
