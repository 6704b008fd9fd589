"""Words that are too vague to judge, but have a usual sense in a request for a picture."""

import re
from typing import TypeVar

from pyshape.scene.vocabulary import Vocabulary

T = TypeVar("T")

_NO_BOX = r"(?!.*\b(block|box))"
_CORNER = "(upper|lower|top|bottom)[- ](left|right)"
_NOT_ON_THE_WAY = "(?<!left )(?<!right )(?<!corner )(?<!up )(?<!down )"  # "from the top left to"
_WAY = "(up|down|left|right|to|toward)"

# A word, the pattern around it, and what is drawn. A user's own word keeps its meaning.
_USUAL_SENSES = (
    ("dot", r"\bdot(?=s?\b)", "circle"),
    ("tower", rf"\btower(?= of\b{_NO_BOX})", "stack"),
    ("empty", rf"(?<!\bis )(?<!\bare )\bempty(?= \w{_NO_BOX})", "outlined"),
    ("border", r"\b(only|just) the (border|edge) of\b", "the outline of"),
    ("nested", r"\bnested(?! (in|inside|within)\b)", "concentric"),
    ("short", r"\b(short|squat)\b", "wide"),
    ("long", r"\blong\b", "wide"),
    ("narrow", r"\bnarrow\b", "thin"),
    (
        "sitting",
        r"\b(sitting|standing|perched) on\b(?! (the|top|its|their|each|one)\b)",
        "on top of",
    ),
    ("facing", rf"\bfacing(?= {_WAY})", "pointing"),
    ("flat", r"\bwith (its|the) flat side (up|on top)\b", "upside down"),
    ("almost", r"\b(almost|nearly) (entirely|completely|fully) (?=hid|cover)", "mostly "),
    ("to", rf"{_NOT_ON_THE_WAY}\bto(?= the {_CORNER}\b(?! of))", "in"),
    ("medium", r"\bmedium([- ]sized?)? (?!and\b|or\b)", ""),
    ("any", r",? (in |of |with )?(any|random) (colou?r|size)s?\b", ""),
    ("thanks", r"^(hi|hello|hey)\b[,!.]? |,? (thanks|thank you)[.!]*$", ""),
)


def as_for_drawing(text: T, vocabulary: Vocabulary) -> T | str:
    if not isinstance(text, str):
        return text
    reworded: str = text
    for word, pattern, meant in _USUAL_SENSES:
        if not (word in vocabulary.words and vocabulary.words[word].is_own):
            reworded = re.sub(pattern, meant, reworded, flags=re.IGNORECASE)
    return reworded
