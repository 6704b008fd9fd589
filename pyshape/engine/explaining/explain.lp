% Why a caption has its verdict. This adds nothing to truth; it only traces semantics.lp.
% The files beside it trace the parts of semantics.lp with the same names, and users' words.
% A domain's narrator adds those for its own parts.

#show agree/2.
#show open/2.
#show true/1.
#show false/1.
#show witness/2.
#show against/2.
#show relies/3.
#show relies/4.
#show in_doubt/2.
#show doubt/5.
#show unmet/2.
#show unsaid/3.
#show mark/2.

open(P, E) :- maybe(P, E), not sure(P, E).
counts(C, P) :- adds(C, _, P).
counts(C, P) :- takes(C, _, P).
counts(C, S) :- parity(C, _, S).
counts(C, S) :- total(C, _, S).
counts(C, S) :- variety(C, _, _, _, S).

% The sentences that are explained. Of those with a name, that is only some instances.
heard(C) :- caption(_, C).
heard(B) :- heard(C), negation(C, B).
heard(B) :- heard(C), clause(C, B).
heard((B1; B2)) :- heard(C), conditional(C, B1, B2).
heard(B) :- heard(C), read_as(C, B).

% ---- Witnesses: the objects that a sentence counts, and those that they rely on ----

witness(C, E) :- counts(C, both(S, V)), sure(both(S, V), E).
witness(C, E) :- variety(C, _, _, _, S), sure(S, E).
witness(C, E) :- parity(C, _, S), sure(S, E).
witness(C, E) :- read_as(C, B), witness(B, E).
against(C, E) :- counts(C, both(S, V)), sure(S, E), disagree(V, E).
against(C, E) :- read_as(C, B), against(B, E).

% relies(P, E, O): being so to O settles P for E.
relies(P, E, O) :- relation(P, N, R), sure(R, O), clearly(N, E, O), not separated(N, E, O).

shows(P, E) :- heard(C), counts(C, P), P = both(_, _), sure(P, E).
shows(S, E) :- heard(C), variety(C, _, _, _, S), sure(S, E).
shows(S, E) :- heard(C), parity(C, _, S), sure(S, E).
shows(Q, E) :- shows(P, E), part(P, Q).
shows(Q, E) :- shows(P, E), member(P, Q), sure(Q, E).
shows(R, O) :- shows(P, E), relation(P, _, R), relies(P, E, O).
shows(S, E) :- shows(P, E), scope(P, S).
shows(A, X) :- shows(P, _), anchor(P, A), sure(A, X).

% With two references. The triples are many, so only those of the first object are given out.
references(P, A, R) :- proximity(P, _, A, R).
triple(P, E, X, Y) :- shows(P, E), proximity(P, N, A, R), sure(A, X), sure(R, Y),
                      ahead(N, X, E, Y), E != X, E != Y, X != Y, not separated(E, X), not separated(E, Y).
shows(A, X) :- references(P, A, _), triple(P, _, X, _).
shows(R, Y) :- references(P, _, R), triple(P, _, _, Y).
not_first(P, E) :- references(P, _, _), shows(P, O), object(E), O < E.
relies(P, E, X, Y) :- triple(P, E, X, Y), not not_first(P, E).

% ---- Doubt flows down from an ambiguous sentence to the objects that cause it ----

ambiguous(C) :- heard(C), not true(C), not false(C).

% turns_on(P, Q, E): P might be settled if it were known whether E is there and agrees with Q.
turns_on(C, P, E) :- ambiguous(C), counts(C, P), open(P, E).
turns_on(C, S, E) :- ambiguous(C), each(C, S, _), open(S, E).
turns_on(P, S, O) :- in_doubt(P, _), scope(P, S), open(S, O).
turns_on(P, A, X) :- in_doubt(P, _), anchor(P, A), open(A, X).
turns_on(P, R, O) :- in_doubt(P, E), relation(P, N, R), open(R, O), not clearly_not(N, E, O),
                     not separated(N, E, O).
turns_on(P, Q, O) :- in_doubt(P, E), proximity(P, _, A, R), Q = (A; R), open(Q, O), not separated(E, O).

% A phrase is explained by itself, not as part of a sentence.
turns_on(P, P, E) :- caption(_, P), open(P, E).

doubt(P, doubtful, E, E, E) :- turns_on(P, _, E), doubtful(E).
doubt(C, doubtful, E, E, E) :- read_as(C, B), doubt(B, doubtful, E, E, E).

in_doubt(Q, E) :- turns_on(_, Q, E), not agree(Q, E).
in_doubt(C, E) :- ambiguous(C), counts(C, P), open(P, E).
in_doubt(C, E) :- read_as(C, B), in_doubt(B, E).
in_doubt(Q, E) :- in_doubt(P, E), part(P, Q), maybe(Q, E), not agree(Q, E).
in_doubt(Q, E) :- in_doubt(P, E), member(P, Q), maybe(Q, E), not agree(Q, E).
in_doubt(Q, E) :- in_doubt(P, E), complement(P, Q).

% doubt(P, Cause, E, O, X): for P, E is neither clearly nor clearly not so to O, seen from X.
unsettled(P, N, E, O) :- in_doubt(P, E), relation(P, N, R), pole(N, _, _), maybe(R, O), E != O,
                         not clearly(N, E, O), not clearly_not(N, E, O), not separated(N, E, O).
unsettled(P, N, E, O) :- in_doubt(P, E), applies(P), selector(P, _, N, _), scope(P, S), maybe(S, O),
                         E != O, not beats(P, E, O), not loses(P, E, O).

doubt(P, distance, E, O, X) :- unsettled(P, _, E, O), anchor(P, A), sure(A, X).

% Presuppositions that fail.
unmet(P, unique) :- in_doubt(P, _), unique(P, S), not exactly(1, S).
unmet(P, plural) :- in_doubt(P, _), plural(P, _), not enough(P).
unmet(P, anchor) :- in_doubt(P, _), anchor(P, A), not exactly(1, A).
unmet(C, nothing) :- ambiguous(C), vacuous(C).
doubt(P, own_anchor, X, X, X) :- in_doubt(P, _), anchor(P, A), scope(P, S), sure(A, X), maybe(S, X).

% ---- What the scene does not say: unsaid(P, Attribute, E) ----

unsaid(P, Attribute, E) :- in_doubt(P, E), names(P, Attribute, _), unknown(E, Attribute).
unsaid(P, Attribute, E) :- in_doubt(P, E), names(P, First, _, Second, _), Attribute = (First; Second),
                           unknown(E, Attribute).
unsaid(P, Attribute, X) :- unsettled(P, N, E, O), compares(N, Attribute, _), X = (E; O), unknown(X, Attribute).
unsaid(C, Attribute, E) :- ambiguous(C), variety(C, _, _, Attribute, S), maybe(S, E), unknown(E, Attribute).

% ---- The objects to mark in a picture ----

mark(witness, E) :- shows(_, E).
mark(against, E) :- heard(C), against(C, E).
mark(undecided, E) :- in_doubt(_, E).
mark(undecided, (E; O; X)) :- doubt(_, _, E, O, X).
mark(undecided, E) :- unsaid(_, _, E).
