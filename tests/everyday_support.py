"""How a text is read, and the examples whose readings are pinned."""

from pathlib import Path

from support import caption_of

from pyshape.domains.shapes.words import BUILT_IN
from pyshape.english.everyday.reader import read_text

_EXAMPLES = Path(__file__).parent / "english" / "everyday_examples.txt"


def examples():
    found = {}
    for line in _EXAMPLES.read_text("utf-8").splitlines():
        if line.startswith("  "):
            found[next(reversed(found))].append(line.strip())
        elif line and not line.startswith("# "):
            found[line.replace("\\n", "\n")] = []
    return found


EXAMPLES = examples()


def reading_of(text, vocabulary=BUILT_IN):
    sentences = read_text(text, vocabulary)
    stated = [s.sentence for each in sentences for s in each.statements if not s.is_implied]
    unread = [f"? {span.of(text)}" for each in sentences for span in each.unread]
    return [str(caption_of(sentence)) for sentence in dict.fromkeys(stated)] + unread
