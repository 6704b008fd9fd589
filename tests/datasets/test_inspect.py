"""The Inspect task, found by its entry point and run on Inspect's mock model."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

import pyshape
from pyshape.datasets.config import PRESETS, read_config
from pyshape.datasets.tasks import TASKS

inspect_ai = pytest.importorskip("inspect_ai", reason="the extra [inspect] is not installed")


@pytest.fixture
def run(folder, monkeypatch):
    """Runs the task on a model that gives these replies in turn."""
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    monkeypatch.setenv("XDG_DATA_HOME", str(folder))

    def run(replies, **arguments):
        outputs = [ModelOutput.from_content("mockllm", reply) for reply in replies]
        for output in outputs:
            output.usage = ModelUsage()  # or the mock downloads a tokeniser to count with
        model = get_model("mockllm/model", custom_outputs=outputs, memoize=False)
        quiet = {"display": "none", "ctl_server": False}
        (log,) = inspect_ai.eval(
            "pyshape/shapes", model, task_args=arguments, max_samples=1, **quiet
        )
        assert log.status == "success", log.error
        return log

    return run


def metrics(log):
    return {s.name: {m.name: m.value for m in s.metrics.values()} for s in log.results.scores}


def test_replies_are_scored_by_construct(run, folder):
    (folder / "own.toml").write_text("size = 32\nconstructs = {left=1, count=1, predication=0}")
    items = list(pyshape.Dataset("own.toml", 12, seed=2, evaluation=True))
    left = [item["construct"] == "left" for item in items]
    replies = [
        ("**No**, it is not.", "Yes.")[item["label"]] if is_left else "I cannot tell."
        for item, is_left in zip(items, left, strict=True)
    ]
    log = run(replies, config="own.toml", n=12, seed=2)
    found = metrics(log)
    assert (found["reward"]["left"], found["reward"]["count"]) == (1, 0)
    assert found["reward"]["mean"] == pytest.approx(np.mean(left))
    assert found["unreadable"]["mean"] == pytest.approx(1 - np.mean(left))
    sample = inspect_ai.log.resolve_sample_attachments(log.samples[0])
    picture, text = sample.messages[0].content
    assert items[0]["caption"] in text.text
    pixels = Image.open(io.BytesIO(base64.b64decode(picture.image.partition(",")[2])))
    np.testing.assert_equal(np.asarray(pixels), items[0]["image"])


@pytest.mark.parametrize("task", TASKS)
def test_the_solutions_of_each_task_score_1(task, run, folder):
    config = 'preset = "existential"'
    if task in PRESETS:
        first, *_ = read_config(task)[0].constructs  # one is far quicker than all
        config = f'preset = "{task}"\nconstructs = ["{first}"]\nobjects = [3, 5]'
    shots = "shots = 2" if task == "few_shot" else ""
    (folder / "own.toml").write_text(f'{config}\ntask = "{task}"\nsize = 32\n{shots}')
    items = pyshape.Dataset("own.toml", 4, chat=True, evaluation=True)
    log = run([item["completion"][0]["content"] for item in items], config="own.toml", n=4)
    assert metrics(log)["reward"]["mean"] == 1
    kinds = [part.type for part in log.samples[0].messages[0].content]
    assert kinds == (["text"] if task in ("construct", "draw") else ["image", "text"])


def test_a_datasets_own_rows_are_used_only_where_a_split_is_named(run):
    dataset = pyshape.Dataset("existential", 200, seed=5)
    dataset.write("out", workers=1)
    fresh = run(["yes"] * 4, config="out", n=4).samples
    assert [sample.metadata["split"] for sample in fresh] == ["test"] * 4
    worlds = [json.loads(item["world"]) for item in dataset]
    assert not any(sample.metadata["world"] in worlds for sample in fresh)

    own = [item for item in dataset if item["split"] == "test"]
    rewards = [item["search"] % 3 == 0 for item in own]
    replies = [("no", "yes")[i["label"] == right] for i, right in zip(own, rewards, strict=True)]
    log = run(replies, config="out", split="test")
    assert [sample.id for sample in log.samples] == [item["index"] for item in own]
    searches = np.unique([item["search"] for item in own], return_inverse=True)[1]
    residuals = np.bincount(searches, np.subtract(rewards, np.mean(rewards)))
    squares = np.sum(residuals**2) * len(residuals) / (len(residuals) - 1)
    assert metrics(log)["reward"]["stderr"] == pytest.approx(squares**0.5 / len(own))


def test_too_many_rows_are_refused_at_once(run):
    with pytest.raises(pyshape.InputError, match="1 to 100,000 rows"):
        run([], config="existential", n=1_000_000)
