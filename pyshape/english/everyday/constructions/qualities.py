"""What a thing is like: its state, its likeness, and what was last said of another."""

from pyshape import logic
from pyshape.english.everyday.amounts import MOST, Unreadable
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import adjective, modifier, part, verb
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of


@modifier("""
    state.-5: _adverb* (ADJECTIVE | COMPARATIVE) (ABOUT? NUMBER "degrees")? | _degree* PLACE
""")
def state(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """An adjective after its noun.

    > I see a cross tilted 20 degrees.
    there is a tilted cross that is "20"
    ? 20
    """
    return read_modifiers(discourse, phrase.parts, host)


@modifier("""
    negated: NOT (relation | place | border_contact | state)
""")
def negated(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A modifier that does not hold.

    > I see a cross not touching a circle.
    there is a cross that does not touch a circle
    """
    return read_modifiers(discourse, phrase.parts, host)


@adjective("""
    non.-10: NOT (VALUE | ADJECTIVE) | "non" NOUN
""")
def non(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """An adjective that does not hold.

    > I see a non-red circle.
    there is a circle that is not red
    """
    if nouns := phrase.meanings("NOUN"):
        return Said([logic.Not(nouns[0].head)])
    return read_modifiers(discourse, phrase.parts, host)


@modifier("""
    likeness: _degree* ADJECTIVE? LIKE A adjectives? NOUN
""")
def likeness(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """Only a pose makes one shape like another: a cross is turned like an X.

    > A cross is turned like an X.
    a cross is a diagonal cross
    """
    (noun,) = phrase.meanings("NOUN")
    if phrase.kind == "likeness" and not isinstance(noun.head, logic.Property):
        raise discourse.misparse(phrase) if discourse.is_asking else Unreadable
    return Said([noun.head])


@adjective("""
    like_noun: (NOUN | ADJECTIVE) LIKE_SUFFIX
""")
def like_noun(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A noun as an adjective.

    > I see a cross-shaped figure.
    there is a cross
    """
    if phrase.has("ADJECTIVE"):  # "circular-shaped"
        return Said(phrase.meanings("ADJECTIVE"))
    return likeness(discourse, phrase, host)


@adjective("""
    solid.5: SOLID
    %declare SOLID
""")
def solid(discourse: Discourse, _phrase: Phrase, _host: Thing | None) -> Said:
    """Of a thing, and not of a background, this says that it is no outline.

    > I see a solid circle on a solid white background.
    the background is white
    there is a filled circle
    """
    return Said([discourse.checked(logic.Property("filled"))])


@adjective("""
    outline_of.5: OUTLINE "of" A?
    %declare OUTLINE
""")
def outline_of(discourse: Discourse, _phrase: Phrase, _host: Thing | None) -> Said:
    """The outline of a thing is that thing, outlined.

    > I see a red outline of a star.
    there is an outlined red star
    """
    return Said([discourse.checked(logic.Property("outlined"))])


@modifier("""
    outline_after.-5: OUTLINE
""")
def outline_after(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same after the noun.

    > I see a star outline.
    there is an outlined star
    """
    return outline_of(discourse, phrase, host)


@modifier("""
    with_outline.5: WITH A VALUE OUTLINE
""")
def with_outline(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Of a thing with no other colour, this says that it is only an outline.

    > I see a circle with a red outline.
    there is an outlined red circle
    """
    values = phrase.meanings("VALUE")
    if host is None or discourse.features(values) & discourse.features(host.parts):
        raise Unreadable
    return Said([*outline_of(discourse, phrase, host).parts, *values])


@modifier("""
    with_value: (WITH A? | "in" | "of") named_value
""")
def with_value(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The things have this value themselves. Nothing else is with them.

    > Three stars with the colour red.
    there are exactly three red stars
    """
    if discourse.is_in_box or (host and discourse.is_container(host)):
        raise discourse.misparse(phrase)
    return read_modifiers(discourse, phrase.all("adjectives_alone"), host)


@verb("""
    has_value: HAVE A? named_value
""")
def has_value(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > No star has a red colour.
    no stars are red
    """
    return with_value(discourse, phrase, host)


@part("""
    echo: (BE | DO) also | bare_echo
    bare_echo.-25: (BE | DO) NOT?
    also: "too" | "also" | "as well"
""")
def echo(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """ "So is B" repeats the last verb. "B is" and "B is not" repeat it without its "not".

    > A circle isn't red, but a square is.
    a circle is not red
    a square is red
    """
    verb = discourse.last_verb
    if verb and phrase.has("also"):
        return Said(list(verb))
    if len(verb) == 1 and isinstance(verb[0], logic.Not):
        verb = [verb[0].predicate]
    if not verb or any(map(_is_denial, all_of(verb).walk())):
        raise Unreadable
    is_denied = phrase.holds("NOT", "NEITHER", "NOR")
    return Said([logic.Not(all_of(verb))] if is_denied else list(verb))


@modifier("""
    mostly: MOSTLY (place | relation | values)
""")
def mostly(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Of several things, more than half.

    > Five circles, mostly on the left.
    there are exactly five circles
    most circles are on the left
    """
    if not (host and host.is_plural):
        return read_modifiers(discourse, phrase.parts[1:], host)
    with discourse.describing():
        said = read_modifiers(discourse, phrase.parts[1:], host)

    def of_most(thing: Thing) -> None:
        kind = discourse.noun(discourse.words(thing))
        discourse.state_all(MOST.statements(kind, all_of(said.parts)), phrase)

    return Said(afterwards=[of_most] if said.parts else [])


def _is_denial(node: logic.Node) -> bool:
    if isinstance(node, logic.QuantifiedRelation):
        node = node.quantifier
    return isinstance(node, logic.Not) or (isinstance(node, logic.Count) and not node.number)
