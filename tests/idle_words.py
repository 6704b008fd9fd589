"""The words that a sentence can lose with no change to its logic, and why.

A word that carries logic or content is here only with the contexts in which it is redundant.
A context is a pattern for the sentence in lower case, where _ is the word's place and SAME is
the word again, in either number.
"""

import re
from typing import NamedTuple

_NUMBER = r"(\d+%?|one|two|three|four|five|six|seven|eight|nine|ten|half)"
_COLOR = r"(red|green|blue|yellow|magenta|cyan|gr[ae]y|black|white|pink|purple|teal|glass|steel)"
_PICTURE = r"(image|picture|graphic|illustration|design|canvas|background|backdrop)"
_SIDE = r"(left|right|top|bottom|upper|lower)"
_DENIAL = r"(\b(no|not|none|neither)\b|n't)"


class Idle(NamedTuple):
    reason: str
    words: str
    contexts: tuple[str, ...] = ("_",)


IDLE = [
    # Words that claim nothing.
    Idle(
        "matters of taste, and what is so of every picture",
        """simple minimal abstract colorful colored brightly assorted geometric flat 2d plain solid
        pure""",
    ),
    Idle(
        "names for the picture, and for showing it",
        "image picture graphic illustration design canvas field background backdrop here shows",
    ),
    Idle(
        "verbs that say only that a thing is somewhere",
        """sit sits appear float floating run runs arranged placed positioned located displayed set
        tucked""",
    ),
    Idle(
        "hedges and emphasis, which move no threshold",
        "slightly somewhat roughly rough very much definitely perfectly altogether also",
    ),
    Idle("a hedged statement is still made", "probably almost", (r"_ (certainly )?(not )?\w+\.$",)),
    # Grammar that notes and headlines leave out, and that a reader puts back.
    Idle("a noun with no article is read with the one that fits", "a an the"),
    Idle("a clause with no verb is read with 'is'", "is are there there's that's"),
    Idle("a verb is denied with or without it", "do does", ("_ not",)),
    Idle(
        "what a picture has is there",
        "has holds contains includes features consists with",
        (rf"\b({_PICTURE}|art) _",),
    ),
    Idle(
        "a note can leave out its 'has' or 'with'",
        "has have with in on at",
        (
            r"_ (a|the) (same|different) (colou?r|height)",
            "_ different height",
            r"_ an? \w+ (above|to its)",
            rf"_ {_COLOR}(,| and)",
            rf"_ an? (\w+ )+{_PICTURE}",
            "half _ only",
            "_ base",
            "down _ the",
        ),
    ),
    Idle("the writer's seeing it adds nothing", "can seem to", ("_ see", "seem _ be", "_ to be")),
    Idle("it only opens a clause", "that where", ("(doubt|unlikely|true) _", "_ all the")),
    Idle("it points to the picture", "this", (rf"_ (\w+ )?{_PICTURE}", "^_ is an? ")),
    Idle("an amount or a side takes its noun with or without it", "of"),
    Idle("what stands side by side is all asserted", "and but while although"),
    Idle(
        "the things that come with another are a further item of the list",
        "with including include among",
        (rf"_ (an?|another|no|its|them|the shapes|{_NUMBER}|\w+s)\b",),
    ),
    Idle(
        "a place that opens a sentence needs no preposition",
        "in on at near along across toward down",
        (rf"(^|, )_ (the|this) ({_SIDE}|middle|{_PICTURE})",),
    ),
    Idle("a note names a corner with no preposition", "at", (rf"_ {_SIDE} {_SIDE}\b",)),
    Idle(
        "the subject of the clause before goes on",
        "it they where",
        (r"(and |rather, |where |; |^)_", "_ it is", "above it and .* below _"),
    ),
    Idle("a predicate goes on from the one before", "has contains", (r"\b(and|or) _",)),
    Idle("it numbers an item of a list", "1 2 3 4 5 6 7 8 9", (r"^_\.", r"_\)")),
    # Nouns that the other words imply.
    Idle(
        "everything is one, and an adjective or a number can stand alone",
        "shape shapes object objects item items thing",
    ),
    Idle(
        "it stands for a noun that is understood without it",
        "one ones",
        (rf"\b({_COLOR}|large|small|tilted|\w+er|\w+est|\w+most|that) _",),
    ),
    Idle(
        "a noun that is left out is taken from elsewhere in the text",
        """circle circles square squares triangle triangles cross crosses rectangle rectangles
         pentagon pentagons semicircle ellipse block blocks mug mugs""",
        (r"\bSAME\b.*_", r"_.*\bSAME\b"),
    ),
    Idle("a tower is made of them", "block blocks", ("tower.*_", "_.*tower")),
    Idle("the side alone names the place", "side area edge wall", (rf"{_SIDE} _",)),
    Idle("two sides name their corner", "corner", (rf"{_SIDE}[ -]{_SIDE} _",)),
    Idle("a colour is one", "color colors colour", (rf"{_COLOR} _", "common _", "same base _")),
    Idle(
        "a predicate that is left out is that of the clause before",
        "blue too",
        (r"is SAME, another is _", r"\bis _\."),
    ),
    Idle("a plus is a plus sign", "sign", ("plus _",)),
    # Words of logic, where other words do the same work.
    Idle("a number alone is exact", "exactly precisely only just", (rf"_ +{_NUMBER}\b",)),
    Idle(
        "what is just above is above",
        "just right",
        ("_ (above|below|beside|next|right|left|up against|cut off)",),
    ),
    Idle("'not a circle' is 'not any circle'", "any", (f"{_DENIAL}.* _",)),
    Idle("a singular noun alone is some one", "some", (r"^_ \w+ (is|does|contains)\b",)),
    Idle(
        "a plural subject is all of them",
        "all both",
        (r"\b(are|shapes) _", r"(^|, )_ (the )?\w+s\b"),
    ),
    Idle("it announces the 'and' or the 'or'", "both either", (r"_ .*\b(and|or)\b",)),
    Idle(
        "what a thing consists of is all that it has",
        "solely only",
        ("consists _ of", rf"items of _ {_COLOR}"),
    ),
    Idle(
        "NLVR's clipped 'all' and 'at least', where the number says as much",
        "ll tleast",
        ("^_ 3 different colors", "^_ one"),
    ),
    Idle("'only one' has said it", "one", ("^_ and only one",)),
    Idle("things that are counted are distinct", "different", (rf"{_NUMBER} _ shapes",)),
    Idle("'a lone' is 'a', with a flourish", "lone", (r"\ba _",)),
    Idle("a side of a thing is a part of it", "part arm", (rf"{_SIDE} _",)),
    Idle("the place before has the preposition", "in", (rf"{_SIDE} and _ the {_SIDE}",)),
    Idle("'if' has said it", "then", (r"\bif\b.*_",)),
    Idle("the number says how many are meant", "all", (rf"_ {_NUMBER} (different )?colou?rs",)),
    Idle("colours are counted once each", "different", (rf"{_NUMBER} _ colou?rs",)),
    Idle(
        "nothing is compared with itself, or touches itself",
        "other",
        (r"\b(than|touching) .*(the|any|every) _",),
    ),
    Idle("the things of a list are different things", "another other", (r"(,|\bwith|\band) _",)),
    Idle("'no two' are alike if none is like another", "two", ("no _ .*same",)),
    Idle("'not but' denies as 'not' does", "but", ("_ not",)),
    # Words of content, likewise.
    Idle(
        "a shade has the name of the colour",
        "coral salmon red",
        ("_[ -]red", "(coral|salmon)[ -]_"),
    ),
    Idle("a shade of a colour is that colour", "shades", (f"_ of {_COLOR}",)),
    Idle(
        "the other words give the pose",
        "rotated tilted turned diagonally",
        (
            "_ (to look )?(like an?|at an angle|diagonally)",
            "(tilted|angled) _",
            f"_ to the {_SIDE} {_SIDE}",
        ),
    ),
    Idle(
        "the words after it say how the things lie",
        "spaced spread grouped clustered",
        ("_ (widely apart|across|(mostly )?in the upper)",),
    ),
    Idle(
        "either word says that they adjoin", "stacked together", ("_ together", "(stacked|close) _")
    ),
    Idle(
        "a direction alone compares",
        "farther further higher lower",
        ("_ (up|down|left|to the right)",),
    ),
    Idle("sizes are the same within a margin", "about", ("_ the same size",)),
    Idle(
        "what is cut off or behind is partly so", "partly hidden", ("_ (cut off|cropped|behind)",)
    ),
    Idle("what is well apart is apart", "well", ("_ apart",)),
    Idle("a circle is a full one", "full", ("_ circle",)),
    Idle("what is empty is completely so", "completely", ("_ empty",)),
    Idle("NLVR's boxes are all grey", "grey", ("_ (box|square)",)),
    # The rest of a phrase is enough to know it by.
    Idle(
        "the phrase is known by its other words",
        "up down off out for from as in to that each one another or all numbers",
        (
            "(higher|lower|made|stands|except|as well) _",
            "_ (to (the|its)|left to right|total)",
            "_ (other|another)",
            r"\bone _",
            f"{_NUMBER} _ more",
            "farthest _",
            "in _ order",
            "_ color",
            "of it _",
            "equal _ of",
        ),
    ),
]


# Where a word and its opposite come to the same.
SAME_AS_OPPOSITE = [
    Idle("it numbers an item of a list", "1 2 3 4 5", (r"^_\.", r"_\)")),
    Idle(
        "a list of kinds under 'no' or 'all' is of each kind",
        "and or",
        (r"\bno [^,]*, .* _", r"^all the \w+ _"),
    ),
    Idle("'right up against' is 'up against'", "right", ("_ up against",)),
    Idle("the adjective gives the direction", "row", ("vertical _",)),
]


def is_listed(change, groups):
    before = change.text.before + change.text.sentence[: change.start]
    place = f"{before}_{change.text.sentence[change.end :]}".lower()
    same = re.sub(r"(?<=ss)es$|(?<!s)s$", "", change.word) + "(e?s)?"
    return any(
        re.search(context.replace("SAME", same), place, re.DOTALL | re.MULTILINE)
        for group in groups
        if change.word in group.words.split()
        for context in group.contexts
    )
