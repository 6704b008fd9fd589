"""pyshape's main job: judge captions, generate worlds for a rare one, and draw them.

Each run writes to a new folder under out/ in the working directory.
"""

from itertools import count
from pathlib import Path

import pyshape

CAPTIONS = [
    "a red square is to the left of a circle",
    "all circles are blue",
    "the circle is blue",
]
# Random worlds almost never satisfy this one, so the solver has to find them.
RARE = "all the six circles are to the left of a green cross"
VERDICTS = {1: "true", 0: "ambiguous", -1: "false"}


def main():
    worlds = pyshape.load_worlds(Path(__file__).with_name("world.json"))
    print("In world.json:")
    for caption, (truth,) in zip(CAPTIONS, pyshape.evaluate_all(CAPTIONS, worlds), strict=True):
        print(f"  {VERDICTS[truth]:<10}{caption}")

    found = pyshape.generate(RARE, n=4, objects=(8, 10), seed=1)
    print(f"In {len(found)} new worlds, {RARE!r} is:")
    print(" ", *(VERDICTS[truth] for truth in pyshape.evaluate_all([RARE], found)[0]))

    folder = next(path for n in count(1) if not (path := Path("out", f"tour-{n}")).exists())
    pyshape.save_worlds(found, folder / "worlds.jsonl")
    pyshape.save_picture(found, folder / "worlds.png", size=200)
    print(f"Picture: {folder / 'worlds.png'}")


if __name__ == "__main__":
    main()
