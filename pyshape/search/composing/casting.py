"""From a caption's tree to the fewest objects that it calls for, and what ties them together.

Everyday text states a thing once for each clause, so a description takes the roles that already
fit it, then those of which it says more, and only then new ones.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pyshape import logic
from pyshape.scene.domain import MAX_OBJECTS
from pyshape.search.composing import words
from pyshape.search.composing.descriptions import DEFINITE, Descriptions
from pyshape.search.composing.hints import Hints
from pyshape.search.composing.numbers import (
    Description,
    described,
    numbers_for,
    parts_of,
    usual_number,
)
from pyshape.search.composing.repeating import spell_out
from pyshape.search.composing.selecting import Selection, natural_choice, single_out
from pyshape.search.composing.sketch import Choices, Group, Role, Roles, Sketch, Stuck, Tie
from pyshape.search.composing.statements import (
    is_numbered,
    member_counts,
    statements_in,
    turn_of,
    words_in,
)
from pyshape.search.composing.whereabouts import settle_places

_RELATION = logic.Relation | logic.QuantifiedRelation
_LINES = {"level": "row", "in_column": "column"}


def cast(
    roots: Iterable[logic.Node], known: Descriptions, choices: Choices, hints: Hints
) -> Sketch:
    casting = _Casting(known, choices, hints)
    casting.state_all(roots)
    if not casting.sketch.roles and not casting.sketch.background and not choices.dares():
        casting.state_all([logic.Count("exactly", 3, logic.ANYTHING)])  # for "no shape is red"
    casting.hide()
    casting.outline_the_rest()
    settle_places(casting.sketch, choices)
    spell_out(casting.sketch)
    return casting.sketch


class _Casting:
    def __init__(self, known: Descriptions, choices: Choices, hints: Hints) -> None:
        self.sketch, self._known, self._choices, self._hints = Sketch(), known, choices, hints
        self._several = choices.any_of((3, 4, 4, 5))
        self._numbers: dict[Description, int] = {}
        self._full: dict[Description, int] = {}  # descriptions that may have no more than this
        self._arranged: list[Description] = []  # of arrangements with a stated number
        self._names: dict[str, int] = {}
        self._taken: set[int] = set()  # roles that belong with another value of a name
        self._of_groups: set[logic.Predicate] = set()  # said of members, and of none alone
        self._waiting: Roles = ()  # the subjects of relations whose references are being cast

    # ---- Sentences ----

    def state_all(self, roots: Iterable[logic.Node]) -> None:
        statements = [each for root in roots for each in statements_in(root, self._choices)]
        statements += [] if self._choices.dares() else list(member_counts(statements, self._hints))
        self._numbers |= numbers_for(
            statements, self._several, self._hints.is_vague, self._known.clash
        )
        for each in statements:
            if isinstance(each, logic.Count) and each.comparator in ("exactly", "at_most"):
                self._full[described(each.subject, each.verb)] = each.number
            elif isinstance(each, logic.Arrangement) and is_numbered(each, self._hints):
                self._arranged.append(described(each.subject))
        for each in sorted(self._choices.in_order(statements), key=turn_of):
            self._state(each)

    def _state(self, statement: logic.Sentence) -> None:
        match statement:
            case logic.Background(name):
                self.sketch.background = name
            case logic.Existential(subject, verb):
                self._some(self._unstated(subject), subject, verb)
            case logic.Each(subject, verb) | logic.Ratio(subject=subject, verb=verb) if (
                logic.is_universal(statement)
            ):
                self._say(self._all(subject), verb, each=True)
            case logic.Count(_, _, subject, verb) | logic.Ratio(subject=subject, verb=verb):
                number = self._numbers[described(subject, verb)]
                if verb != logic.ANYTHING and described(subject) in self._numbers:
                    self._counted(subject)
                if number:
                    self._some(number, subject, verb)
                elif verb != logic.ANYTHING:
                    self._say(self._all(subject), logic.Not(verb))
            case logic.Difference() | logic.Multiple():
                self._counted(statement.subject, statement.verb)
                self._counted(statement.other, statement.verb)
            case logic.Parity(_, subject):
                self._counted(subject)
            case logic.Variety(comparator, number, feature, subject):
                number = usual_number(logic.Count(comparator, number, subject))
                members = self._all(subject, least=number)
                self.sketch.groups.append(Group(f"{feature}_variety", members, number))
            case logic.Arrangement():
                self._arrange(statement)

    def _arrange(self, node: logic.Arrangement) -> None:
        name, rows, columns = node.name, node.rows, node.columns
        around = self._some(1, node.reference) if node.reference else ()
        there = [at for at in self._fitting(node.subject) if at not in around]
        number = max(node.number or 0, 0 if is_numbered(node, self._hints) else len(there))
        number = rows * columns if rows and columns else number
        if number < 2:
            number = words.MEMBERS.get(name, self._several)
        members = self._some(number, node.subject, besides=around)
        members = self._as_listed(members, node.subject)
        if name == "grid" and not columns:
            sides = (n for n in range(1, len(members) + 1) if len(members) % n == 0)
            columns = (
                len(members) // rows if rows else next(n for n in sides if n * n >= len(members))
            )
        self.sketch.groups.append(Group(name, members, columns or 0, around))

    def _as_listed(self, members: Roles, subject: logic.Predicate) -> Roles:
        """ "A star, two hearts and a cross in a row" come in that order."""
        union = next((node for node in subject.walk() if isinstance(node, logic.Union)), None)
        listed = (at for kind in (union.members if union else ()) for at in self._fitting(kind))
        return tuple(at for at in dict.fromkeys((*listed, *members)) if at in members)

    def hide(self) -> None:
        """Put something in front of what is only said to be hidden."""
        for trait, relation in words.HIDDEN.items():
            hidden = tuple(self.sketch.having(trait))
            for at in hidden:
                behind = (b for a, b in self.sketch.pairs(*words.BEHIND) if a == at)
                covers = tuple(behind) or self._some(1, logic.ANYTHING, besides=hidden)
                self._tie(relation, (at,), covers[:1])

    def outline_the_rest(self) -> None:
        """Things are filled unless they are said not to be, so "only one is filled" says that."""
        filled = logic.Property("filled")
        for kind in (kind for kind in self._full if filled in kind):
            for at in set(self._fitting(*kind - {filled})) - set(self._fitting(*kind)):
                self.sketch.roles[at].traits.add("outlined")

    # ---- Finding roles ----

    def _counted(self, subject: logic.Predicate, verb: logic.Predicate = logic.ANYTHING) -> Roles:
        """More of a kind look like those that the text has, unless those were counted."""
        number = self._numbers[described(subject, verb)]
        said = [self.sketch.roles[at].said for at in self._fitting(subject, verb)]
        shared = [p for p in set.intersection(*said or [set()]) if isinstance(p, logic.Attribute)]
        if not (self._choices.dares() or self._is_full(shared)):
            subject = logic.AllOf((subject, *sorted(shared, key=repr)))
        return self._some(number, subject, verb)

    def _unstated(self, subject: logic.Predicate) -> int:
        """How many "there is" stands for: one, unless the text has a bare plural."""
        nouns = self._hints.plurals & described(subject)
        counted = (*self._numbers, *self._arranged)
        return 3 if nouns and not any(nouns & words_in(*each) for each in counted) else 1

    def _fitting(self, *parts: logic.Predicate) -> Roles:
        roles = enumerate(self.sketch.roles)
        return tuple(at for at, role in roles if self._known.fits(role, *parts))

    def _all(self, subject: logic.Predicate, least: int = 1, besides: Roles = ()) -> Roles:
        """Those that there are, or else several."""
        if any(isinstance(part, (DEFINITE, logic.Name)) for part in parts_of(subject)):
            return self._some(1, subject)
        found = tuple(at for at in self._fitting(subject) if at not in besides)
        if len(found) >= least and found:
            return found
        return self._some(max(least, 0 if found else self._several), subject, besides=besides)

    def _some(
        self,
        number: int,
        subject: logic.Predicate,
        verb: logic.Predicate = logic.ANYTHING,
        besides: Roles = (),
    ) -> Roles:
        parts, roles = parts_of(subject, verb), self.sketch.roles
        match parts_of(subject):
            case [logic.Union(members)] if all(isinstance(m, DEFINITE) for m in members):
                chosen = tuple(at for member in members for at in self._some(1, member))
                self._say(chosen, verb)
                return chosen
        if definite := next((p for p in parts if isinstance(p, (DEFINITE, logic.Name))), None):
            rest = logic.AllOf(tuple(part for part in parts if part != definite))
            chosen = self._referents(definite, rest, besides)
            self._say(chosen, rest)
            return chosen
        taken = () if self._is_full(parts) else self._taken
        others = [at for at in range(len(roles)) if at not in besides and at not in taken]
        found = [at for at in self._fitting(*parts) if at in others]
        spare = [at for at in others if at not in found and self._known.admits(roles[at], *parts)]
        spare = self._choices.in_order(sorted(spare, key=lambda at: len(roles[at].said)))
        if self._is_full(parts) or not self._choices.dares():
            found += [at for at in spare if self._may_be_meant(at, subject, verb)]
        if len(found) < number and (self._is_full(parts) or self._choices.dares()):
            found += [at for at in spare if at not in found]
        if len(roles) + number - len(found) > MAX_OBJECTS:
            raise Stuck
        kind = len(roles)
        roles += [Role(self._known.labels(), kind) for _ in range(number - len(found))]
        chosen = tuple(sorted([*found, *range(kind, len(roles))][:number]))
        self._say(chosen, logic.AllOf(tuple(parts)))
        return chosen

    def _may_be_meant(self, at: int, subject: logic.Predicate, verb: logic.Predicate) -> bool:
        """Whether the description says more of this role, and does not bring in another."""
        role = self.sketch.roles[at]
        if role.said - self._of_groups <= described(subject, verb):
            return True
        if not self._hints.has_open_noun and self._known.labels(subject, verb).any(axis=1).all():
            return True  # "four squares, from the left: red, blue, ..."
        is_one_of_many = sum(other.kind == role.kind for other in self.sketch.roles) > 1
        return is_one_of_many and verb != logic.ANYTHING and self._known.fits(role, subject)

    def _is_full(self, parts: Sequence[logic.Predicate]) -> bool:
        new = Role(self._known.labels(*parts), 0, set(parts))
        return any(
            self._known.fits(new, *kind) and len(self._fitting(*kind)) >= most
            for kind, most in self._full.items()
        )

    def _referents(self, phrase: logic.Predicate, rest: logic.Predicate, besides: Roles) -> Roles:
        match phrase:
            case logic.Name(name):
                return (self._names[name],)
            case logic.Unique(scope):
                self._place_known(scope, besides)
                return self._some(1, scope, besides=besides)
            case logic.Plural(scope, number):
                return self._some(number, scope) if number else self._all(scope, least=2)
        assert isinstance(phrase, Selection)
        roles = self.sketch.roles
        if known := [at for at, role in enumerate(roles) if phrase in role.said]:
            return (known[0],)
        # "The left one twice as big as ..." picks one of those that there are, and says more of it.
        related = [part for part in parts_of(phrase.scope) if isinstance(part, _RELATION)]
        kind = logic.AllOf(tuple(part for part in parts_of(phrase.scope) if part not in related))
        if related and not self._fitting(phrase.scope) and self._fitting(kind)[1:]:
            picked = self._referents(replace(phrase, scope=kind), rest, besides)
            self._say(picked, phrase.scope)
            roles[picked[0]].said.add(phrase)
            return picked
        among, anchors = self._scope(phrase)
        able = [at for at in among if self._known.admits(roles[at], rest)] or list(among)
        natural = natural_choice(self.sketch, phrase, among)
        able.sort(
            key=lambda at: (
                not self._known.fits(roles[at], rest),
                at != natural,
                len(roles[at].said),
            )
        )
        chosen = self._choices.first_of(able)
        single_out(self.sketch, phrase, chosen, among, anchors)
        return (chosen,)

    def _place_known(self, scope: logic.Predicate, besides: Roles) -> None:
        """After one triangle with no place, "the triangle at the top" is that one."""
        nouns = [part for part in parts_of(scope) if isinstance(part, logic.Attribute)]
        known = tuple(at for at in self._fitting(*nouns) if at not in besides)
        if nouns and len(known) == 1 and not self._choices.dares():
            is_plain = all(isinstance(p, logic.Attribute) for p in self.sketch.roles[known[0]].said)
            if is_plain and not any(part.children() for part in parts_of(scope)):
                self._say(known, scope)

    def _scope(self, phrase: Selection) -> tuple[Roles, Roles]:
        """The roles that it selects from, and its anchor if it has one."""
        anchor = getattr(phrase, "anchor", None)
        anchors = self._some(1, anchor) if anchor else ()
        least = 3 if isinstance(phrase, logic.Middle) else getattr(phrase, "rank", 1)
        if any(isinstance(part, logic.Property) for part in parts_of(phrase.scope)):
            self._some(
                least, phrase.scope, besides=anchors
            )  # "the largest at the top" has no rival
        return self._all(phrase.scope, least, anchors), anchors

    # ---- Saying things of roles ----

    def _say(self, chosen: Roles, predicate: logic.Predicate, each: bool = False) -> None:
        """With `each`, it is said of them one by one."""
        roles, parts = self.sketch.roles, parts_of(predicate)
        pending = {
            part: tuple(at for at in chosen if not self._known.fits(roles[at], part))
            for part in parts
        }
        for at in chosen:
            roles[at].labels = roles[at].labels & self._known.labels(*parts)
            roles[at].said.update(part for part in parts if not part.free_names())
        for part, lacking in sorted(pending.items(), key=lambda item: bool(item[0].children())):
            if isinstance(part, logic.Not):
                self._deny(chosen, part.predicate)
            elif lacking:
                self._make(lacking, part, each)

    def _make(self, chosen: Roles, part: logic.Predicate, each: bool) -> None:
        match part:
            case logic.Property(name):
                for at in () if self._known.is_value(name) else chosen:
                    self.sketch.roles[at].traits.add(name)
            case logic.InGroup(region):
                self._say(
                    chosen, logic.AllOf((logic.Property(region), logic.Property("clustered")))
                )
            case logic.Union((logic.Relation("above", base), logic.Relation("covering"))):
                self._relate("resting_on", chosen, base, each)
            case logic.Union(members) if any(isinstance(m, _RELATION) for m in members):
                self._say(chosen, self._choices.first_of(members), each)
            case logic.Union(members):
                for turn, at in enumerate(chosen):
                    able = [m for m in members if self._known.admits(self.sketch.roles[at], m)]
                    if able:
                        start = 0 if chosen[1:] else self._choices.any_of(range(len(able)))
                        self._say((at,), able[(start + turn) % len(able)])
            case logic.Relation(name, reference):
                self._relate(name, chosen, reference, each)
            case logic.QuantifiedRelation(name, quantifier):
                self._relate_to_many(name, chosen, quantifier, part)
            case logic.DoubleRelation(name, first, second) | logic.Proximity(name, first, second):
                one = self._some(1, first, besides=chosen)
                other = self._some(1, second, besides=chosen + one)
                self._relate_to_two(name, chosen, one, other)
            case logic.Selector() | logic.Ordinal() | logic.Middle():
                single_out(self.sketch, part, chosen[0], *self._scope(part))
            case logic.SuchThat(name, body):
                self._state_of_each(chosen, name, body)

    def _state_of_each(self, chosen: Roles, name: str, body: logic.Sentence) -> None:
        """In "each with a circle inside it", each has a circle of its own."""
        taken, ties = set(self._taken), self.sketch.ties
        for at in chosen:
            self._names[name], start = at, len(ties)
            self.state_all([body])
            self._taken.update(a for tie in ties[start:] for a in tie.subjects if a not in chosen)
        self._taken = taken

    def _deny(self, chosen: Roles, predicate: logic.Predicate) -> None:
        """What is named is there, even where the relation to it is denied."""
        for part in parts_of(predicate):
            if isinstance(part, logic.Relation):
                references = self._some(1, part.reference, besides=chosen)
                if opposite := words.DENIALS.get(part.name):
                    self._tie(opposite, chosen, references)
            elif isinstance(part, logic.Property) and part.name in words.DENIALS:
                self._say(chosen, logic.Property(words.DENIALS[part.name]))

    def _tie(self, name: str, subjects: Roles, references: Roles) -> None:
        if subjects and references:
            self.sketch.ties.append(Tie(name, subjects, references))

    def _relate(self, name: str, chosen: Roles, reference: logic.Predicate, each: bool) -> None:
        there = [at for at in self._fitting(reference) if at not in chosen]
        is_definite = any(isinstance(p, (DEFINITE, logic.Name)) for p in parts_of(reference))
        is_paired = each and len(there) in (0, len(chosen))
        if len(chosen) > 1 and not is_definite and (name in words.UNSHARED or is_paired):
            references = self._some(len(chosen), reference, besides=chosen)
            for subject, own in zip(chosen, references, strict=True):
                self._tie(name, (subject,), (own,))
            return
        # Nothing lies inside two things that stand apart, and a thing has one thing on top.
        taken = [b for _, b in self.sketch.pairs(name)] if name in words.UNSHARED else []
        number = 1 if name in words.CONTACTS else self._unstated(reference)
        # "A circle in a square in a circle" does not come back to the first.
        waiting, self._waiting = self._waiting, (*self._waiting, *chosen)
        besides = (*chosen, *taken, *(() if is_definite else waiting))
        self._tie(name, chosen, self._some(number, reference, besides=besides))
        self._waiting = waiting

    def _relate_to_many(
        self, name: str, chosen: Roles, quantifier: logic.Quantifier, part: logic.Predicate
    ) -> None:
        subject = quantifier.subject
        number = usual_number(quantifier) if isinstance(quantifier, logic.Count) else None
        is_mutual = len(chosen) > (number or 1) and set(chosen) <= set(self._fitting(subject))
        if number == 0:
            self._deny(chosen, logic.Relation(name, subject))
        elif is_mutual:
            self._of_groups.add(part)
            size = number + 1 if number and name in _LINES else len(chosen)
            size = len(chosen) if len(chosen) % size or size == 2 else size
            for start in range(0, len(chosen), size):
                self.sketch.groups.append(Group(_LINES.get(name, name), chosen[start:][:size]))
        elif number is None:
            self._tie(name, chosen, self._all(subject, besides=chosen))
        elif name in words.UNSHARED and len(chosen) > 1:
            references = self._some(number * len(chosen), subject, besides=chosen)
            for turn, at in enumerate(chosen):
                self._tie(name, (at,), references[turn * number :][:number])
        else:
            self._tie(name, chosen, self._some(number, subject, besides=chosen))

    def _relate_to_two(self, name: str, chosen: Roles, one: Roles, other: Roles) -> None:
        if name == "between":
            self.sketch.groups.append(Group("between", (*one, *chosen, *other)))
        elif name in ("closer_to", "farther_from"):
            near, far = (one, other) if name == "closer_to" else (other, one)
            self.sketch.ties += [Tie("next_to", chosen, near), Tie("far", far, chosen)]
        else:  # the subject and the second are compared by their distance from the first
            near, far = (chosen, other) if name == "closer" else (other, chosen)
            self.sketch.ties += [Tie("next_to", near, one), Tie("far", far, one)]
