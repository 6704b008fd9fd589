"""Imports point down the layers and form no circle, and the layers below the domains know none."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from support import ROOT

import pyshape

LAYERS = [
    {"errors"},
    {"files"},
    {"scene", "grouping"},
    {"logic"},
    {"english"},
    {"engine"},
    {"domains"},
    {"evaluation", "pages"},
    {"search", "asking"},
    {"scoring", "referring"},
    {"datasets"},
    {"cli", "playground"},
    {"__init__", "__main__"},
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}
OF_DOMAINS = {"boxes", "clevr", "detections"}  # files of rules
HOMES = {"lark": {"english"}, "clingo": {"engine", "search", "referring"}, "jinja2": {"pages"}}


def module_imports():
    """Each module's dotted name, with all that it imports: also lazily, or only for types."""
    for path in (ROOT / "pyshape").rglob("*.py"):
        names = []
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{path}: a relative import"
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names += [prefix + alias.name for alias in node.names]
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts), names


IMPORTS = dict(module_imports())


def imports():
    """The layer of each source file, with each dotted name that it imports, split."""
    for module, names in IMPORTS.items():
        yield from ((module.split(".")[1], name.split(".")) for name in names)


def home_of(name):
    """The module that a dotted name is, or is defined in."""
    parent = name.rpartition(".")[0]
    candidates = (name, f"{name}.__init__", parent, f"{parent}.__init__")
    return next((module for module in candidates if module in IMPORTS), None)


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(map(home_of, names)) - {None} for module, names in IMPORTS.items()}
    # The package itself is only an index of the public names, and loads each on first use.
    graph["pyshape.__init__"] = set()
    assert "pyshape.domains.shapes.world" in graph["pyshape.domains.shapes.batch"]
    TopologicalSorter(graph).prepare()  # its error lists the circle


def test_imports_point_down():
    upward = []
    for layer, (package, *rest) in imports():
        if package != "pyshape" or HEIGHT[layer] >= HEIGHT["cli"]:
            continue
        target = rest[0] if rest and rest[0] in HEIGHT else "__init__"
        if target != layer and HEIGHT[target] >= HEIGHT[layer] and rest != ["__version__"]:
            upward.append((layer, target))
    assert upward == []


@pytest.mark.parametrize("library", HOMES)
def test_a_library_stays_in_its_layers(library):
    assert {layer for layer, names in imports() if names[0] == library} <= HOMES[library]


def words_in(path):
    """Those of its names, strings or rules. Comments and docstrings may give examples."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".lp":
        code = re.sub("#include.*|%.*", "", text)
    else:
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
            if isinstance(node, ast.Attribute) and node.attr == "shape":
                node.attr = "size"  # an array's
        code = ast.unparse(tree)
    return {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", code)}


@pytest.mark.parametrize("layer", ["logic", "english", "engine", "semantics.lp"])
def test_a_shared_layer_names_no_shape_or_colour(layer):
    vocabulary = pyshape.load_vocabulary()
    names = {"shape", "color", "colour", *vocabulary.values["shape"], *vocabulary.values["color"]}
    names |= {f"{name}s" for name in names}
    if layer == "semantics.lp":
        paths = [
            ROOT / layer,
            *(p for p in ROOT.glob("semantics/*.lp") if p.stem not in OF_DOMAINS),
        ]
    else:
        paths = [p for p in (ROOT / "pyshape" / layer).rglob("*") if p.suffix in (".py", ".lp")]
    assert len(paths) > 3
    assert {path.name: named for path in paths if (named := words_in(path) & names)} == {}


def test_every_public_name_exists():
    assert [name for name in pyshape.__all__ if not hasattr(pyshape, name)] == []
