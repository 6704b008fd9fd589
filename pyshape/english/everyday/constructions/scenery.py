"""Words about the picture itself, and words that claim nothing."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import clause, modifier, part, segment
from pyshape.english.everyday.modifiers import adjective_of, read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.lexicon import value_word


@segment("""
    scenery.-5: _wrapper* frame _scenery* | frame (BE | LIGHT | HAVE) (frame | _scenery)+
    _scenery: backdrop | filler
""")
def scenery(discourse: Discourse, phrase: Phrase) -> None:
    """The picture, with no things in it named.

    > A simple image on a black background.
    the background is black
    """
    state_scenery(discourse, phrase)


@clause("""
    background: THE? BACKDROP _scenery* (BE | COLON) NOT? _scene_word* VALUE
        | (frame | "everything else" | "the rest") BE (MOSTLY | _adverb)* PLAIN
""")
def background(discourse: Discourse, phrase: Phrase) -> None:
    """What the things are seen against.

    > The backdrop isn't white.
    it is not the case that the background is white
    """
    if phrase.has("NOT"):
        affirmed = discourse.closed(partial(state_scenery, discourse, phrase))
        discourse.state(logic.Negation(affirmed), phrase)
    else:
        state_scenery(discourse, phrase)


@segment("""
    lead_in: LEAD_IN _after*
""")
def lead_in(discourse: Discourse, phrase: Phrase) -> None:
    """Words that announce a description.

    > Here is what I see: a cross.
    there is a cross
    """
    if read_modifiers(discourse, phrase.parts[1:], None).parts:
        raise Unreadable


@modifier("""
    backdrop: ("on" | "against" | "over" | "across") (THE | A)? _scene_word* VALUE NEUTRAL?
""")
def backdrop(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """The background, by its value alone.

    > A cross against white.
    the background is white
    there is a cross
    """
    state_scenery(discourse, phrase)
    return Said()


@modifier("""
    filler: FILLER | LYING | IN_ALL | _adverb | AT frame | in_it
        | "in" frame | "among" THE THING
    in_it.-3: AT ("it" | "them")
""")
def filler(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """Words that say only that a thing is in the picture.

    > A cross is visible in the image.
    there is a cross
    """
    has_room = discourse.is_in_box or any(piece.holds("frame") for piece in discourse.pieces)
    if phrase.has("in_it") and not has_room:
        raise discourse.misparse(phrase)  # "it" is a thing
    state_scenery(discourse, phrase)
    return Said()


@part("""
    frame: (THE | A)? _scene_word* (FRAME | BACKDROP) | "this"
""")
def frame(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """The picture or its background, by name.

    > The top of the white canvas holds a cross.
    the background is white
    a cross is at the top
    """
    state_scenery(discourse, phrase)
    return Said()


def state_scenery(discourse: Discourse, phrase: Phrase) -> None:
    """State the colour of the background wherever words about the picture give it."""
    background = discourse.vocabulary.background
    for word in phrase.parts:
        if word.kind == "VALUE" and adjective_of(discourse, word.meaning) != background:
            raise Unreadable
        name = value_word(word.meaning, discourse.vocabulary)
        if word.kind in ("VALUE", "PLAIN") and name:
            discourse.state(logic.Background(name), phrase)
        elif word.kind in ("VALUE", "ADJECTIVE", "UNSEEN", "unknown"):
            discourse.unread.append(word)
        elif word.kind in ("frame", "backdrop", "filler"):
            state_scenery(discourse, word)
