"""A user's own words and rules."""

import os
import re
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from pyshape import logic
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.engine.circuits.judge import Judge
from pyshape.engine.semantics import Semantics
from pyshape.engine.user_rules.compiling import compile_rules
from pyshape.engine.user_rules.syntax import read_rules
from pyshape.engine.user_rules.words import own_words, with_graded_words
from pyshape.english.grammar import scanner
from pyshape.errors import InputError, PyshapeError
from pyshape.files import RESOURCES, PathLike, convert, display_name, located, read_text, read_toml
from pyshape.scene.domain import domain_named, domain_names
from pyshape.scene.vocabulary import Origin, Vocabulary

NLVR = RESOURCES / "grammar" / "nlvr" / "words.toml"


def load_vocabulary(
    path: PathLike | None = None, *, rules: PathLike | Iterable[PathLike] = ()
) -> Vocabulary:
    """The words of a domain, with your own words and rules added.

    Args:
        path: a TOML file, which may name rule files relative to itself. Or "nlvr", "clevr" or
            "detections" for those words.
        rules: one more .lp file, or several.
    """
    if path == "nlvr" and not os.path.isfile(path):
        path = NLVR
    is_domain = path in domain_names() and not os.path.isfile(str(path))
    if is_domain and not rules:
        return domain_named(str(path)).vocabulary()
    rule_files = [rules] if isinstance(rules, (str, os.PathLike)) else list(rules)
    words: dict[str, Any] = {"base": path} if is_domain else {}
    if path is not None and not is_domain:
        words = read_toml(path)
        with located(f"{display_name(path)}: rules"):
            named = words.pop("rules", [])
            named = convert([named] if isinstance(named, str) else named, list[str])
        rule_files += [Path(path).parent / name for name in named]
    distinct = {os.path.realpath(file): file for file in rule_files}.values()
    texts = tuple((display_name(file), read_text(file)) for file in distinct)
    return vocabulary_from(Origin(words, texts), display_name(path or "vocabulary"))


def vocabulary_from(origin: Origin, name: str) -> Vocabulary:
    if origin == BUILT_IN.origin:
        return BUILT_IN
    parsed = [rule for file in origin.rules for rule in read_rules(*file)]
    with located(name):
        if "selectors" in origin.words:
            raise InputError("selectors: these are built in, and cannot be added to")
        domain = domain_named(str(origin.words.get("base", BUILT_IN.base)).strip().lower())
        vocabulary = domain.extend(domain.vocabulary(), origin.words)
        vocabulary = replace(with_graded_words(vocabulary, parsed, domain), origin=origin)
        domain.margins(vocabulary)  # refuses a bad one
        scanner(vocabulary)  # refuses a word that is taken
    if not parsed and all(word.is_given for word in own_words(vocabulary)):
        return vocabulary
    vocabulary = replace(vocabulary, rules=compile_rules(parsed, vocabulary, domain))
    with located(", ".join(file for file, _ in origin.rules)):
        try:
            _try_out(vocabulary)
        except PyshapeError as error:  # such as clingo's complaint about a division by zero
            # Its places are in the compiled rules, and it repeats itself for each value.
            lines = re.sub(r"<block>\S* info: ", "", str(error)).splitlines()
            raise InputError(" ".join(map(str.strip, lines[:2]))) from None
    return vocabulary


def _try_out(vocabulary: Vocabulary) -> None:
    """Rules that contradict themselves are caught whenever they do; usually that is here."""
    domain = domain_named(vocabulary.base)
    batch = domain.sample(np.arange(1024) % 6, vocabulary, np.random.default_rng(0))
    reading: Any = domain.readings[0]
    judge = Judge(batch, Semantics(vocabulary, domain.margins(vocabulary), reading, domain))
    some = logic.Union(tuple(map(logic.Attribute, list(vocabulary.words)[::2])))
    references = (some, logic.Union((some, logic.Unread(""))))  # the second is often undecided
    kinds: Any = (logic.Property, logic.Relation, logic.DoubleRelation)
    uses = [
        kinds[word.arity - 1](word.name.strip('"'), *chosen)
        for word in own_words(vocabulary)
        for chosen in product(references, repeat=word.arity - 1)
    ]
    judge.prepare([*uses, *map(logic.Constraint, range(len(vocabulary.rules.constraints)))])
    for use in uses:
        judge.agreement(use)
