"""The work of a training loop, beside a checkout of an earlier release."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import ROUNDS, Figure, Setting, empty_cache, rounded

_WORK = Path(__file__).with_name("training_work.py")
_JOBS = {
    "paragraph": ("Scoring a fresh paragraph", "≥ 3"),
    "large_world": ("Five sentences on 200 objects, in a new process", "≥ 5"),
    "four_rows": ("A dataset of four rows with boxes", ""),
}


def beside_a_release(setting: Setting) -> list[Figure]:
    """The first round fills the cache. Of the others, the one with the median ratio is given."""
    figures, checkouts = [], [_WORK.parents[1], *filter(None, [setting.release])]
    for job, (task, target) in _JOBS.items():
        with empty_cache():
            rounds = [[_run(job, each, setting) for each in checkouts] for _ in range(1 + ROUNDS)]
        cold, *cached = rounds
        cached.sort(key=lambda runs: runs[-1][0] / runs[0][0])
        for cache, runs in (("empty", cold), ("warm", cached[len(cached) // 2])):
            (ours, memory), ratio = runs[0], ""
            note = f"{memory:.0f} MB"
            for theirs, memory in runs[1:]:
                note += f"; the release takes {theirs:.3g} s and {memory:.0f} MB"
                ratio = rounded(theirs / ours)
            figures.append(
                Figure(f"{task}, {cache} cache", f"{ours:.3g} s", "", ratio, target, note)
            )
    return figures


def memory_of_rewards(setting: Setting) -> list[Figure]:
    calls = setting.scaled(100_000)
    *peaks, seconds, _ = _run("rewards", _WORK.parents[1], setting, str(calls))
    note = f"MB after each tenth: {', '.join(f'{each:.0f}' for each in peaks)}"
    growth = rounded(peaks[-1] / peaks[len(peaks) // 2 - 1])
    return [Figure(f"{calls:,} rewards", f"{1000 * seconds:.1f} ms", "", growth, "≤ 1.05", note)]


def _run(job: str, checkout: Path, setting: Setting, *arguments: str) -> list[float]:
    command = [sys.executable, str(_WORK), job, str(setting.corpus), *arguments]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return list(map(float, subprocess.check_output(command, env=environment).split()))
