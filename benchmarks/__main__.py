"""Runs the benchmarks, each in a fresh process, and prints a Markdown table."""

import argparse
import os
from pathlib import Path

from benchmarks import (
    box_generation,
    clevr,
    counting,
    datasets,
    drawing,
    entailment,
    evaluation,
    flipping,
    generation,
    grouping,
    intervals,
    limits,
    names,
    new_words,
    nlvr,
    pictures,
    referring,
    rendering,
    startup,
    text,
    training,
    truth_maps,
)
from benchmarks.harness import HEADER, Setting, empty_cache, in_new_process, row
from pyshape import parse

BENCHMARKS = {
    "all-pairs": evaluation.every_caption_in_every_world,
    "pairs": evaluation.published_pairs,
    "nested-pairs": evaluation.nested_pairs,
    "score": evaluation.scored_file,
    "one-call": evaluation.one_call_at_a_time,
    "training": training.beside_a_release,
    "reward-memory": training.memory_of_rewards,
    "large-world": startup.distances_in_a_large_world,
    "names": names.one_name,
    "text": text.shares,
    "text-speed": text.speed,
    "nlvr": nlvr.accuracy,
    "nlvr-scenes": box_generation.true_and_false,
    "clevr": clevr.against_plain_clingo,
    "generation": generation.rare_captions,
    "only": drawing.against_one_random_world,
    "new-words": new_words.distinct_worlds,
    "counting": counting.grid_counts,
    "entailment": entailment.published_entailments,
    "arguments": entailment.hard_arguments,
    "flip": flipping.published_flips,
    "planted": grouping.planted_groups,
    "clustering": grouping.many_points,
    "referring": referring.published_references,
    "limits": limits.overruns,
    "datasets": datasets.instances_per_second,
    "large-pictures": datasets.large_pictures,
    "shortcuts": datasets.shortcuts,
    "intervals": intervals.coverage,
    "workers": datasets.two_workers,
    "scale": datasets.many_rows,
    "truth-map": truth_maps.against_one_verdict,
    "rendering": rendering.small_pictures,
    "pictures": pictures.against_decoding,
    "startup": startup.one_eval,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--shapeworld", type=Path, required=True, help="a ShapeWorld checkout")
    parser.add_argument("--corpus", type=Path, required=True, help="holds published.jsonl.gz")
    parser.add_argument(
        "--release", type=Path, help="a checkout of an earlier release, for training"
    )
    parser.add_argument("--quick", action="store_true", help="a tenth of the work, as a check")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    options = parser.parse_intermixed_args()
    for name in options.names:
        if name not in BENCHMARKS:
            parser.error(f"no benchmark {name!r}; choose from {', '.join(BENCHMARKS)}")
    for path in (options.shapeworld / "shapeworld", options.corpus / "published.jsonl.gz"):
        if not path.exists():
            parser.error(f"{path} does not exist")

    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    setting = Setting(options.shapeworld, options.corpus, options.quick, options.release)
    print(HEADER, flush=True)
    for name in options.names or BENCHMARKS:
        with empty_cache():
            in_new_process(parse, "a square is red")  # the parser's tables are no part of any task
            for figure in in_new_process(BENCHMARKS[name], setting):
                print(row(figure), flush=True)


if __name__ == "__main__":
    main()
