"""The work of a training loop, beside a checkout of an earlier release."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import Figure, Setting, rounded

_WORK = Path(__file__).with_name("training_work.py")
_JOBS = {
    "paragraph": ("Scoring a fresh paragraph", "≥ 3"),
    "large_world": ("Five sentences on 200 objects, in a new process", "≥ 5"),
    "four_rows": ("A dataset of four rows with boxes", ""),
}


def beside_a_release(setting: Setting) -> list[Figure]:
    figures = []
    for job, (task, target) in _JOBS.items():
        for cache in ("empty", "warm"):
            ours, memory = _run(job, _WORK.parents[1], setting)
            note, ratio = f"{memory:.0f} MB", ""
            if setting.release:
                theirs, memory = _run(job, setting.release, setting)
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
