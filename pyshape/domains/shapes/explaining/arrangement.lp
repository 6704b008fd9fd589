% Traces arrangements: who forms one, and who is out of place.

counts(C, S)  :- arrangement(C, _, S).
counts(C, R)  :- formed_around(C, R).
witness(C, E) :- arrangement(C, _, S), sure(S, E), not formed_by(C, _), not patterned(C, _, _).
witness(C, E) :- takes_part(C, E), not some_surround(C).
witness(C, E) :- some_surround(C), X = #min { O : encloses(C, surely, O) }, around(C, surely, X, E).

short_of_members(C) :- too_few(C).
short_of_members(C) :- arrangement(C, _, S), not patterned(C, _, _), #count { E : maybe(S, E) } < 2.
short_of_members(C) :- arrangement(C, _, S), formed_by(C, K), #count { E : maybe(S, E) } < K.
#show short_of_members/1.

% Where some of them are enough, those of the first ends that serve.
serves(C, X, Y) :- spans(C, surely, X, Y), formed_by(C, K),
                   #count { E : placed(C, surely, E, X, Y), candidate(C, surely, E) } >= K - 2.
first_ends(C, X, Y) :- serves(C, _, _), (X, Y) = #min { (E, O) : serves(C, E, O) }.
witness(C, (X; Y)) :- first_ends(C, X, Y).
witness(C, E)      :- first_ends(C, X, Y), placed(C, surely, E, X, Y), candidate(C, surely, E).

shows(S, E)   :- heard(C), arrangement(C, _, S), true(C), witness(C, E).
against(C, E) :- candidate(C, surely, E), misplaced(C, roughly, E), false(C).
against(C, E) :- out_of_place(C, roughly, E), false(C).

open_reference(C)  :- formed_around(C, R), open(R, _).
settled_members(C) :- arrangement(C, _, S), not open(S, _), not open_reference(C).
unmet(C, uneven)   :- ambiguous(C), settled_members(C), not is_unsearched(C).
unmet(C, subsets)  :- ambiguous(C), settled_members(C), is_unsearched(C).
is_unsearched(C)   :- has_spare(C), flawed(C, roughly).
mark(undecided, E) :- unmet(C, (uneven; subsets)), candidate(C, surely, E).
