"""The CLEVR domain, as the engine sees it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from pyshape.domains.clevr.measuring import TESTS
from pyshape.domains.clevr.scenes import NUMBERS, ClevrScene, decode_scene, is_clevr, unpacked
from pyshape.domains.listed import ListedDomain
from pyshape.files import NearMisses, PathLike
from pyshape.scene.built_in import with_built_in
from pyshape.scene.domain import Records, Scene
from pyshape.scene.vocabulary import Vocabulary


class Clevr(ListedDomain):
    name = "clevr"
    rules: ClassVar[Mapping[str, tuple[str, ...]]] = {"space.lp": (), "clevr.lp": ()}
    facts = "domain(clevr)."
    numbers, tests = NUMBERS, TESTS

    def vocabulary(self) -> Vocabulary:
        return _words()

    def figure(self, scene: ClevrScene) -> Any:
        from pyshape.domains.clevr.drawing import figure  # seldom needed

        return figure(scene)

    def recognises(self, data: Any) -> bool:
        return is_clevr(data)

    def scenes_in(self, records: Records, path: PathLike) -> Records:
        return unpacked(super().scenes_in(records, path))

    def decode(self, data: Any, vocabulary: Vocabulary, misses: NearMisses, place: str) -> Scene:
        return decode_scene(data, vocabulary)


DOMAIN = Clevr()


@cache
def _words() -> Vocabulary:
    return with_built_in(Vocabulary("clevr", word_folders=("space", "clevr")), "clevr/words.toml")
