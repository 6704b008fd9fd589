"""The constructions of everyday English. Importing a module registers its own; see grammar.py."""

from importlib import import_module

# Where two parses cost the same, the earlier module's is taken.
MODULES = (
    "boxes",
    "arrangements",
    "figures",
    "encircling",
    "patterns",
    "positions",
    "orders",
    "requests",
    "parity",
    "degrees",
    "likenesses",
    "bearings",
    "surroundings",
    "locations",
    "groups",
    "relations",
    "superlatives",
    "collectives",
    "companions",
    "varieties",
    "qualities",
    "complements",
    "scenery",
    "coordination",
    "possessives",
    "relatives",
    "absence",
    "exclusives",
    "predication",
    "continuations",
    "presence",
    "fragments",
    "parts",
    "comparisons",
    "frequencies",
    "connectives",
    "conditions",
    "referring",
    "questions",
    "place_questions",
    "choice_questions",
    "count_questions",
    "value_questions",
    "frequency_questions",
    "box_questions",
    "polar_questions",
)


def register_all() -> None:
    for name in MODULES:
        import_module(f"{__name__}.{name}")
