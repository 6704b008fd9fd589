% Traces arrangements: who forms one, and who is out of place.

counts(C, S)  :- arrangement(C, _, S).
witness(C, E) :- arrangement(C, _, S), sure(S, E), not formed_by(C, _).

% Where some of them are enough, those of the first ends that serve.
serves(C, X, Y) :- spans(C, surely, X, Y), formed_by(C, K),
                   #count { E : placed(C, surely, E, X, Y), candidate(C, surely, E) } >= K - 2.
first_ends(C, X, Y) :- formed_by(C, _), (X, Y) = #min { (E, O) : serves(C, E, O) }.
witness(C, (X; Y)) :- first_ends(C, X, Y).
witness(C, E)      :- first_ends(C, X, Y), placed(C, surely, E, X, Y), candidate(C, surely, E).

shows(S, E)   :- heard(C), arrangement(C, _, S), true(C), witness(C, E).
against(C, E) :- candidate(C, surely, E), misplaced(C, roughly, E), false(C).

settled_members(C) :- arrangement(C, _, S), not open(S, _).
unmet(C, uneven)   :- ambiguous(C), settled_members(C).
mark(undecided, E) :- unmet(C, uneven), candidate(C, surely, E).
