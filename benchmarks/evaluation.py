"""Verdicts per second, on each path that a user can take."""

import json
import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from benchmarks import corpus
from benchmarks.harness import (
    ROUNDS,
    Figure,
    Setting,
    empty_cache,
    in_new_process,
    median_round,
    peak_megabytes,
    rounded,
    speedup,
    timed,
)
from benchmarks.peer import Peer
from pyshape import World, evaluate, evaluate_all, evaluate_pairs, load_worlds, parse, save_worlds
from pyshape.engine.semantics import TRUTH_VALUES
from pyshape.scoring.scores import score

CAPTIONS = 100
WORLDS = 100_000
FILE_REPEATS = 10
PEER_WORLDS = 500
PEER_PAIRS = 10_000


class Run(NamedTuple):
    truths: np.ndarray
    seconds: float
    megabytes: float = 0.0

    @property
    def rate(self) -> float:
        return self.truths.size / self.seconds


class Sample(NamedTuple):
    """The part of the work that ShapeWorld does."""

    judge: Callable[[], list[Any]]
    among: Any  # indexes the same verdicts among ours


def every_caption_in_every_world(setting: Setting) -> list[Figure]:
    texts, worlds = corpus.read(setting.corpus, "published")
    rng = random.Random(0)
    texts = rng.sample(sorted(set(texts)), CAPTIONS)
    worlds = corpus.moved(worlds, setting.scaled(WORLDS))
    peer = Peer(setting.shapeworld)
    chosen = rng.sample(range(len(worlds)), setting.scaled(PEER_WORLDS))
    captions = [peer.caption(parse(text)) for text in texts]
    its_worlds = [peer.world(worlds[i]) for i in chosen]
    sample = Sample(
        lambda: [[peer.truth(caption, world) for world in its_worlds] for caption in captions],
        np.s_[:, chosen],
    )
    task = f"{CAPTIONS} captions in each of {len(worlds):,} worlds"
    with TemporaryDirectory() as folder:
        save_worlds(worlds, path := Path(folder, "worlds.jsonl"))
        return [_raced(task, partial(_all, texts, path), sample, 1000)]


def published_pairs(setting: Setting) -> list[Figure]:
    return [_paired_figure(setting, "published")]


def nested_pairs(setting: Setting) -> list[Figure]:
    return [_paired_figure(setting, "generated")]


def scored_file(setting: Setting) -> list[Figure]:
    texts, worlds = corpus.read(setting.corpus, "published")
    texts *= setting.scaled(FILE_REPEATS)
    worlds = corpus.moved(worlds, len(texts))
    with TemporaryDirectory() as folder:
        rows = ({"caption": t, "world": w.to_dict()} for t, w in zip(texts, worlds, strict=True))
        path = Path(folder, "pairs.jsonl")
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        task = f"`score` on a file of {len(texts):,} rows"
        return [_raced(task, partial(_scored, path), _some_pairs(setting, texts, worlds), 2)]


def one_call_at_a_time(setting: Setting) -> list[Figure]:
    """No text or world of the timed calls was in an earlier call of the process."""
    texts, worlds = corpus.read(setting.corpus, "published")
    pairs = list(dict(zip(texts, worlds, strict=True)).items())
    random.Random(0).shuffle(pairs)
    warming, pairs = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
    ours = partial(_one_at_a_time, warming, pairs)
    sample = _some_pairs(setting, *zip(*pairs, strict=True))
    return [_raced("`evaluate`, one call at a time", ours, sample, 0.4)]


def _paired_figure(setting: Setting, name: str) -> Figure:
    """Both sides get the rows that ShapeWorld can evaluate, repeated with moved worlds."""
    peer = Peer(setting.shapeworld)
    rows = zip(*corpus.read(setting.corpus, name), strict=True)
    texts, worlds = zip(
        *(row for row in rows if peer.evaluates(parse(row[0]), row[1])), strict=True
    )
    worlds = corpus.moved(worlds, setting.scaled(WORLDS))
    texts = list(islice(cycle(texts), len(worlds)))
    task, target = f"{len(worlds):,} pairs, {name} captions", 15 if name == "published" else 1
    sample = _some_pairs(setting, texts, worlds)
    with TemporaryDirectory() as folder:
        save_worlds(worlds, path := Path(folder, "worlds.jsonl"))
        return _raced(task, partial(_paired, texts, path), sample, target)


def _all(texts: list[str], path: Path) -> Run:
    worlds = load_worlds(path)
    return Run(*timed(lambda: evaluate_all(texts, worlds)), peak_megabytes())


def _paired(texts: list[str], path: Path) -> Run:
    captions, worlds = list(map(parse, texts)), load_worlds(path)
    return Run(*timed(lambda: evaluate_pairs(captions, worlds)), peak_megabytes())


def _scored(path: Path) -> Run:
    truths, seconds = timed(
        lambda: [TRUTH_VALUES[row["verdict"]] for row in score(path, reading="strict")]
    )
    return Run(np.array(truths), seconds, peak_megabytes())


def _one_at_a_time(warming: list[tuple[str, World]], pairs: list[tuple[str, World]]) -> Run:
    for pair in warming:
        evaluate(*pair)
    truths, seconds = timed(lambda: [TRUTH_VALUES[evaluate(*pair)] for pair in pairs])
    return Run(np.array(truths), seconds, peak_megabytes())


def _some_pairs(setting: Setting, texts: Sequence[str], worlds: Sequence[World]) -> Sample:
    peer, count = Peer(setting.shapeworld), min(len(texts), setting.scaled(PEER_PAIRS))
    chosen = random.Random(0).sample(range(len(texts)), count)
    pairs = [(peer.caption(parse(texts[i])), peer.world(worlds[i])) for i in chosen]
    return Sample(lambda: [peer.truth(*pair) for pair in pairs], chosen)


def _raced(task: str, ours: Callable[[], Run], sample: Sample, target: float) -> Figure:
    """The first round fills the cache."""
    with empty_cache():
        cold, *cached = (
            (in_new_process(ours), Run(*timed(lambda: np.array(sample.judge()))))
            for _ in range(1 + ROUNDS)
        )

    def ratio(runs: tuple[Run, Run]) -> float:
        return runs[0].rate / runs[1].rate

    (own, its), spread = median_round(cached, ratio)
    note = (
        f"{rounded(ratio(cold))} with an empty cache; {spread}; "
        f"{own.megabytes:,.0f} MB at peak; "
        f"{np.mean(own.truths[sample.among] == its.truths):.1%} same verdicts"
    )
    return speedup(task, own.rate, its.rate, target, note)
