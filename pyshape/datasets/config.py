"""The dataset config: its form, and how a file builds on a preset."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from pyshape.datasets.words import NOT_DRAWN, allowed_words, unsayable
from pyshape.domains.shapes.drawing.pictures import MAX_SIZE
from pyshape.domains.vocabularies import load_vocabulary
from pyshape.english.tags import IN_VERBS, STATEMENTS, proximities
from pyshape.errors import InputError, InputWarning, unknown
from pyshape.files import PathLike, convert, display_name, located, read_toml, require_version, warn
from pyshape.scene.vocabulary import Vocabulary

VERSION = 1
MAX_OBJECTS = 30
MAX_SHOTS = 64
MAX_DIFFICULTY = 5
MAX_VARIANTS = 16
MAX_CAPTIONS = 10_000
SPLITS = ("train", "validation", "test")
PRESETS = {path.stem: path for path in sorted(Path(__file__).with_name("presets").glob("*.toml"))}

_Count = Annotated[int, Meta(ge=1, le=MAX_OBJECTS)]
_Answer = Annotated[int, Meta(ge=0, le=MAX_OBJECTS)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Weight = Annotated[float, Meta(ge=0, le=1e6)]


class HeldOut(Struct, frozen=True, forbid_unknown_fields=True):
    """What one split is about, and train never sees."""

    pairs: tuple[str, ...] = ()
    objects: tuple[_Count, ...] = ()
    constructs: tuple[str, ...] = ()
    captions: tuple[str, ...] = ()


class HeldOutSplits(Struct, frozen=True, forbid_unknown_fields=True):
    validation: HeldOut = HeldOut()
    test: HeldOut = HeldOut()


class Shares(Struct, frozen=True, forbid_unknown_fields=True):
    train: _Share = 0.0
    validation: _Share = 0.0
    test: _Share = 0.0


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    version: int = VERSION
    task: str = "agreement"
    shots: Annotated[int, Meta(ge=2, le=MAX_SHOTS)] = 5
    objects: tuple[_Count, _Count] = (3, 10)
    shapes: tuple[str, ...] | None = None
    colors: tuple[str, ...] | None = None
    constructs: dict[str, _Weight] = field(default_factory=dict)
    forbid_constructs: tuple[str, ...] = ()
    words: tuple[str, ...] | None = None
    forbid_words: tuple[str, ...] = ()
    margins: dict[str, float] = field(default_factory=dict)
    size: Annotated[int, Meta(ge=8, le=MAX_SIZE // 4)] = 64
    noise: _Share = 0.0
    masks: bool = False
    true_share: _Share = 0.5
    splits: Shares = Shares(0.8, 0.1, 0.1)
    unseen_captions: bool = False
    held_out: HeldOutSplits = HeldOutSplits()
    reading: str = "strict"
    style: str = "shapeworld"
    background: str | None = None  # this and the next five are the style's own, unless given
    rotation: bool | None = None
    shading: bool | None = None
    sizes: tuple[float, float] | None = None
    overlap: bool | None = None
    clipping: bool | None = None
    difficulty: Annotated[int, Meta(ge=1, le=MAX_DIFFICULTY)] | None = None
    layout: Literal["boxes", "towers", "mixed"] | None = None
    captions: Annotated[tuple[str, ...], Meta(max_length=MAX_CAPTIONS)] = ()
    given: tuple[dict[str, Any], ...] = ()
    clumsy: bool = False
    choices: _Share = 0.5
    counts: tuple[_Answer, _Answer] = (0, 4)
    chat: bool = False
    variants: Annotated[int, Meta(ge=1, le=MAX_VARIANTS)] = 10
    evaluation: bool = False


def read_config(
    source: PathLike | Mapping[str, Any], **overrides: Any
) -> tuple[Config, Vocabulary, str]:
    """The config of a preset, a TOML file or a mapping; its vocabulary; and what to call it."""
    if isinstance(source, Mapping):
        data, folder, name = dict(source), Path(), "config"
    elif str(source).lower() in PRESETS:
        data, folder, name = {"preset": str(source)}, Path(), str(source)
    elif os.path.exists(source) or Path(source).suffix or str(source) == "-":
        data, folder, name = read_toml(source), Path(source).parent, display_name(source)
        if not data:
            raise InputError(f"{name}: it is empty; {preset_advice('agreement')}")
    else:
        raise unknown("preset", str(source), PRESETS)
    data |= overrides
    with located(name):
        require_version(data.get("version", VERSION), VERSION, "configs")
        has_own_objects = "objects" in data
        if data.get("captions"):
            data.setdefault("constructs", {})  # in place of the preset's
        has_own_constructs = "constructs" in data
        with located("preset"):
            data = _preset(data.pop("preset", None)) | data
        vocabulary = _vocabulary(data.pop("vocabulary", None), data.pop("rules", []), folder)
        for key in data.keys() - set(Config.__struct_fields__):
            raise unknown("key", key, (*Config.__struct_fields__, "preset", "vocabulary", "rules"))
        if isinstance(data.get("constructs"), (list, tuple)):
            data["constructs"] = dict.fromkeys(map(str, data["constructs"]), 1)
        if isinstance(data.get("objects"), int):
            data["objects"] = [data["objects"]] * 2
        config = convert(data, Config)
        if config.objects[0] > config.objects[1]:
            raise InputError(f"objects: expected [fewest, most], got {list(config.objects)}")
        if config.difficulty and not has_own_objects:
            config = structs.replace(config, objects=_window(config.objects, config.difficulty))
        if "counts" in data:
            config = _with_room_to_count(config, has_own_objects, has_own_constructs)
        if not has_own_constructs:
            config = _sayable(config, vocabulary, name)
        if advice := _swallowing(config, vocabulary):
            warnings.warn(f"{name}: constructs: {advice}", InputWarning, stacklevel=1)
        return config, vocabulary, name


def _with_room_to_count(config: Config, has_own_objects: bool, has_own_constructs: bool) -> Config:
    fewest, most = config.counts
    if fewest >= most:
        raise InputError(f"counts: expected [fewest, most], got {list(config.counts)}")
    if config.task != "vqa" and config.counts != Config().counts:
        raise InputError('counts: only questions have answers; add preset = "vqa"')
    if most > config.objects[1] and config.counts != Config().counts:
        if has_own_objects:
            raise InputError(
                f"counts: {most} needs as many objects; raise objects, or leave it out"
            )
        config = structs.replace(config, objects=(config.objects[0], min(most + 2, MAX_OBJECTS)))
    if fewest > 3 and not has_own_constructs:  # there are too few colours and shapes to count
        kept = {name: weight for name, weight in config.constructs.items() if name != "variety"}
        config = structs.replace(config, constructs=kept)
    return config


def preset_advice(task: str) -> str:
    """What to tell the author of a config that gives its captions no constructs."""
    return f'add preset = "{task if task in PRESETS else "relational"}", or list some constructs'


def _sayable(config: Config, vocabulary: Vocabulary, name: str) -> Config:
    """The config without those of a preset's constructs for which it leaves no words."""
    words = allowed_words(config.words, config.forbid_words, vocabulary)
    lacking = unsayable(config.task, bool(config.layout), words, vocabulary)
    forbidden = {each.strip().lower() for each in config.forbid_constructs}
    lost = [each for each in lacking if config.constructs.get(each) and each not in forbidden]
    if lost:
        kinds = " or ".join(sorted({lacking[each] for each in lost}))
        warn(f"{name}: left out {', '.join(lost)}, which cannot be said without {kinds} words")
    kept = {each: weight for each, weight in config.constructs.items() if each not in lost}
    return structs.replace(config, constructs=kept)


def _swallowing(config: Config, vocabulary: Vocabulary) -> str | None:
    """Words are put in the kinds of statement that are listed, so one kind may take them all."""
    weights = {name.strip().lower(): weight for name, weight in config.constructs.items()}
    forms = [name for name in STATEMENTS[1:] if name in weights]
    words = [*vocabulary.relations, *proximities(vocabulary), *vocabulary.properties, *IN_VERBS]
    swallowed = [name for name in weights if weights[name] and name in words]
    has_own_forms = config.layout or config.task == "vqa"
    if not forms or not swallowed or "predication" in forms or has_own_forms:
        return None
    return (
        f"every caption about {', '.join(swallowed)} will also be a {' or '.join(forms)}, as no "
        'other kind of statement is listed; add predication = 0 for plain ones, such as "a square '
        'is above a circle"'
    )


def _window(objects: tuple[int, int], difficulty: int) -> tuple[int, int]:
    """Three counts, from the bottom of the range to its top; each level adds at least one."""
    fewest, most = objects
    step = max(1, (most - 2 - fewest) / (MAX_DIFFICULTY - 1))
    first = fewest + int(step * (difficulty - 1))
    return min(first, MAX_OBJECTS), min(first + 2, MAX_OBJECTS)


def _preset(name: object) -> dict[str, Any]:
    if name is None:
        return {}
    if str(name).lower() not in PRESETS:
        raise unknown("preset", str(name), PRESETS)
    return read_toml(PRESETS[str(name).lower()])


def _vocabulary(words: object, rules: object, folder: Path) -> Vocabulary:
    with located("rules"):
        names = rules if isinstance(rules, (list, tuple)) else [rules]
        rule_files = [_path(name, folder) for name in names]
    with located("rules" if words is None else "vocabulary"):
        found = load_vocabulary(None if words is None else _path(words, folder), rules=rule_files)
        return require_shapes(found)


def require_shapes(vocabulary: Vocabulary) -> Vocabulary:
    if vocabulary.base not in ("shapes", "boxes"):
        raise InputError(f"its base is {vocabulary.base!r} and not shapes, and {NOT_DRAWN}")
    return vocabulary


def _path(name: object, folder: Path) -> Path:
    if not isinstance(name, (str, os.PathLike)):
        raise InputError(f"expected the name of a file, got {name!r:.40}")
    return folder / name
