"""The best ways to cover the targets with descriptions."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from pyshape.engine.grounding import ground
from pyshape.search.description import Description
from pyshape.search.solving import Deadline, best_model
from pyshape.vocabulary import BUILT_IN

_RULES = Path(__file__).with_name("coordination.lp").read_text(encoding="utf-8")


def coordinations(
    descriptions: Sequence[Description],
    targets: Collection[int],
    groups: Sequence[Sequence[str]] | None,
    distances: Mapping[tuple[str, str], float],
    said: Collection[str],
    deadline: Deadline,
) -> Iterator[list[Description]]:
    """From the best one on. Without `groups` of similar words, only length counts."""
    contents = [{option.content for option in d.options} - {""} for d in descriptions]
    words = {word: number for number, word in enumerate(sorted(set(said).union(*contents)))}
    lines = [_RULES, *(f"target({target})." for target in targets)]
    for number, description in enumerate(descriptions):
        lines.append(f"length({number},{description.length}).")
        lines += [f"picks({number},{target})." for target in sorted(description.picked)]
        lines += [f"mentions({number},{words[word]})." for word in sorted(contents[number])]
    if groups is not None:
        group_of = {word: number for number, group in enumerate(groups) for word in group}
        lines += ["coherent.", *(f"said({words[word]})." for word in sorted(said))]
        for word, number in words.items():
            lines.append(f"perspective({number},{group_of.get(word, -1 - number)}).")
            lines += [f"lone({number})."] * (word not in group_of)
        for (first, second), distance in distances.items():
            if first in words and second in words:
                lines.append(f"distance({words[first]},{words[second]},{round(1000 * distance)}).")
    while True:
        control = ground("\n".join(lines), BUILT_IN, ["--models=0", "--opt-strategy=usc"])
        if (model := best_model(control, deadline)) is None:
            return
        yield sorted((descriptions[number] for number in model), key=lambda d: sorted(d.picked))
        lines += [f"rejected({len(lines)},{number})." for number in model]
