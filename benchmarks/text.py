"""How much of what people and models write is read rightly, and how fast."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from statistics import fmean, median
from typing import Any

import pyshape
from benchmarks.harness import Figure, Setting, timed
from benchmarks.startup import process_seconds
from pyshape.domains.shapes.words import BUILT_IN

Row = dict[str, Any]

TEXTS = Path(__file__).with_name("texts")
LENGTHS = (25, 50, 100, 200)


def shares(setting: Setting) -> list[Figure]:
    corpus = _corpus(setting)
    pictures = list(dict.fromkeys(row["picture"] for row in corpus))
    fifth = [row for row in corpus if row["picture"] in pictures[4::5]]
    return [
        *_descriptions("corpus fifth", fifth),
        *_descriptions("other pictures", list(_fresh("pictures"))),
        *_counting(list(_fresh("counts"))),
        *_padding([row["world"] for row in corpus if row["kind"] == "long"]),
    ]


def speed(setting: Setting) -> list[Figure]:
    paragraphs = [row for row in _corpus(setting) if row["kind"] == "long"]
    process, _ = process_seconds(setting)
    times = list(map(_seconds, paragraphs))
    note = f"against {process:.2f} s for one `eval` process; the first took {times[0]:.2f} s"
    ours = median(times)
    figures = [
        Figure(
            "Scoring a paragraph, median",
            f"{1000 * ours:.0f} ms",
            "",
            f"{ours / process:.2f}",
            "≤ 1",
            note,
        )
    ]
    sentences = [
        each["caption"] for row in _scored(paragraphs) for each in row.get("sentences", ())
    ]
    rates = []
    for count in LENGTHS:
        texts = (
            ". ".join(islice(cycle(sentences), start, start + count))
            for start in range(0, 400, count)
        )
        rows = [{"caption": text, "world": paragraphs[0]["world"]} for text in texts]
        _scored(rows)  # so that every circuit is there
        rates.append(sum(map(_seconds, rows)) / 400)
    note = ", ".join(
        f"{1000 * rate:.1f} ms at {count}" for count, rate in zip(LENGTHS, rates, strict=True)
    )
    task = f"Time for each sentence of {LENGTHS[-1]}, against {LENGTHS[0]}"
    return [
        *figures,
        Figure(
            task, f"{1000 * rates[-1]:.1f} ms", "", f"{rates[-1] / rates[0]:.2f}", "≤ 1.2", note
        ),
    ]


def _corpus(setting: Setting) -> list[Row]:
    with gzip.open(setting.corpus / "descriptions.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def _fresh(name: str) -> Iterator[Row]:
    for scene in map(json.loads, (TEXTS / f"{name}.jsonl").read_bytes().splitlines()):
        world = scene.get("world") or _grid(scene["counts"])
        yield from (text | {"world": world} for text in scene["texts"])


def _grid(counts: dict[str, int]) -> Row:
    objects = [
        {
            "color": kind.split()[0],
            "shape": kind.split()[1],
            "x": 0.1 + i % 5 / 5,
            "y": 0.1 + i // 5 / 5,
            "width": 0.1,
        }
        for i, kind in enumerate(Counter(counts).elements())
    ]
    return {"objects": objects}


def _scored(rows: list[Row], *kinds: str) -> list[Row]:
    chosen = [row for row in rows if not kinds or row["kind"] in kinds]
    return list(pyshape.score(chosen, reading="everyday"))


def _seconds(row: Row) -> float:
    return timed(lambda: _scored([row]))[1]


def _share(task: str, count: float, total: int, target: str, note: str = "") -> Figure:
    return Figure(task, f"{count / total:.1%}", "", "", target, f"{count:,.0f} of {total:,}{note}")


def _sentences(rows: list[Row]) -> Counter[str]:
    return Counter(each["verdict"] for row in rows for each in row.get("sentences", [row]))


def _descriptions(name: str, rows: list[Row]) -> Iterator[Figure]:
    statements = _scored(rows, "statement")
    agreement = Counter(row["differs"] for row in statements if row["verdict"] in ("true", "false"))
    yield _share(f"Statements with their label, {name}", agreement[False], len(statements), "≥ 85%")
    yield _share(f"Statements with the opposite, {name}", agreement[True], len(statements), "≤ 3%")
    texts = _scored(rows, "short", "long")
    sentences, whole = _sentences(texts), sum(not row["unread"] for row in texts)
    note = f"; {whole} of {len(texts)} texts have nothing unread"
    read = sentences.total() - sentences["unparsed"]
    yield _share(f"Sentences with a claim, {name}", read, sentences.total(), "≥ 85%", note)
    claims = Counter(claim["verdict"] for row in texts for claim in row["claims"])
    note = f"; {claims['ambiguous']} more are ambiguous"
    yield _share(
        f"Decided claims that are true, {name}",
        claims["true"],
        claims["true"] + claims["false"],
        "≥ 92%",
        note,
    )
    own = _scored(rows, "long")
    pairs = [(first, second) for first, second in product(own, own) if first is not second]
    swapped = _scored([first | {"world": second["world"]} for first, second in pairs])
    wins = sum(
        first["quality"] > other["quality"]
        for (first, _), other in zip(pairs, swapped, strict=True)
    )
    note = f"; mean quality {_quality(own)}, against {_quality(swapped)}"
    if weak := _scored(rows, "weak"):
        note += f", and {_quality(weak)} for the weak model's"
    yield _share(f"Paragraphs better in their own world, {name}", wins, len(pairs), "≥ 95%", note)


def _counting(rows: list[Row]) -> Iterator[Figure]:
    for kind in ("counting", "terse"):
        sentences = _sentences(_scored(rows, kind))
        read = sentences.total() - sentences["unparsed"]
        yield _share(
            f"{kind.capitalize()} sentences that are read", read, sentences.total(), "≥ 75%"
        )
        yield _share(
            f"{kind.capitalize()} sentences that are read and true",
            sentences["true"],
            read,
            "≥ 92%",
        )


def _padding(worlds: list[Row]) -> Iterator[Figure]:
    colors, shapes = BUILT_IN.values["color"], BUILT_IN.values["shape"]
    texts = {
        "repetition": "There is a shape. " * 5,
        "tautologies": " ".join(f"All {c} {s}s are {c}." for c, s in product(colors, shapes)),
        "every colour and shape": " ".join(
            f"There is a {c} {s}." for c, s in product(colors, shapes)
        ),
    }
    for name, text in texts.items():
        quality = _quality(_scored([{"caption": text, "world": world} for world in worlds]))
        yield Figure(
            f"Mean quality of {name}", quality, "", "", "< 0.25", f"in {len(worlds)} worlds"
        )


def _quality(rows: list[Row]) -> str:
    return f"{fmean(row['quality'] for row in rows):.2f}"
