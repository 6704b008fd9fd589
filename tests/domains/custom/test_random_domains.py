"""In random domains with unknown values and doubtful objects, all three evaluators agree.

PYSHAPE_DOMAINS=50 makes it 100,000 verdicts.
"""

import os

import numpy as np
import pytest
from random_domains import PlainScene, RandomDomain
from support import by_facts, wrong

import pyshape

CAPTIONS, SCENES = 80, 25


@pytest.fixture(scope="module", params=range(int(os.environ.get("PYSHAPE_DOMAINS", "3"))))
def trial(request, tmp_path_factory):
    domain = RandomDomain(request.param, tmp_path_factory.mktemp("domain"))
    captions = [domain.caption() for _ in range(CAPTIONS)]
    scenes = [domain.scene() for _ in range(SCENES)]
    return domain, captions, scenes, pyshape.evaluate_all(captions, map(domain.loaded, scenes))


@pytest.mark.slow
def test_circuits_clingo_and_plain_python_agree(trial):
    domain, captions, scenes, by_circuits = trial
    readers = [PlainScene(domain, scene) for scene in scenes]
    by_python = np.array([[each.truth(caption.root) for each in readers] for caption in captions])
    by_clingo = np.transpose([by_facts(captions, domain.loaded(scene)) for scene in scenes])
    assert wrong(captions, by_circuits, by_python) == wrong(captions, by_clingo, by_python) == []
    assert all((by_python == truth).mean() > 0.1 for truth in (-1, 0, 1))


def test_pairs_get_the_same_verdicts(trial):
    domain, captions, scenes, table = trial
    own = np.arange(CAPTIONS) % SCENES
    paired = pyshape.evaluate_pairs(captions, [domain.loaded(scenes[at]) for at in own])
    assert paired.tolist() == table[np.arange(CAPTIONS), own].tolist()


def test_nothing_that_a_scene_leaves_out_could_reverse_a_verdict(trial):
    domain, captions, scenes, table = trial
    complete = [domain.loaded(domain.completed(scene)) for scene in scenes for _ in range(8)]
    reversed_ = pyshape.evaluate_all(captions, complete) * table.repeat(8, axis=1) < 0
    assert wrong(captions, reversed_, np.zeros_like(reversed_)) == []
