% The everyday reading: comparisons, selectors and "the" as an ordinary viewer judges them.
% A part of semantics.lp.

% A domain says these of its dimensions.
#defined reread/1.  % reread(D): D is judged here, and not by the domain's own rules
#defined scale/1.   % scale(D): any two objects can be compared along it
#defined lead/2.    % lead(D, T): the test T says which of two has more of it
#defined lies_towards/2.  % lies_towards(Region, N): the farther towards N, the more a thing is there
#defined by_distance/1.   % by_distance(W): the nearer a thing is, the more it is W to another
#defined by_line/2.       % by_line(W, T): the same, among the things that are in line by the test T

% A caption says these of "the S".
#defined scope_lies/2.  % scope_lies(P, Region): S is "... at the bottom"
#defined scope_relates/3.  % scope_relates(P, W, R): S is "... near R" or "... above R"

% ---- One object is ahead of another where it surely leads ----------------------

needs(T) :- asked(_, D, _), reread(D), lead(D, T).
leads(N, G, E, O) :- asked(N, D, 1), reread(D), lead(D, T), holds(T, G, E, O).
leads(N, G, E, O) :- asked(N, D, -1), reread(D), lead(D, T), holds(T, G, O, E).

ahead(N, E, O)       :- leads(N, surely, E, O).
clearly(N, E, O)     :- leads(N, surely, E, O).
clearly_not(N, E, O) :- asked(N, D, _), reread(D), scale(D), pair(E, O), not leads(N, roughly, E, O).

% ---- Distances from a third object X -------------------------------------------

needs(remoter) :- asked(_, distance, _), reread(distance).
ahead(N, X, E, O)    :- asked(N, distance, 1), reread(distance), holds(remoter, surely, X, E, O).
ahead(N, X, E, O)    :- asked(N, distance, -1), reread(distance), holds(remoter, surely, X, O, E).
may_lead(N, X, E, O) :- asked(N, distance, 1), reread(distance), holds(remoter, roughly, X, E, O).
may_lead(N, X, E, O) :- asked(N, distance, -1), reread(distance), holds(remoter, roughly, X, O, E).

left_open(P, E) :- proximity(P, N, A, R), maybe(A, X), maybe(R, Y), may_lead(N, X, E, Y),
                   E != X, E != Y, X != Y, not separated(E, X), not separated(E, Y).

% ---- A selector needs no rival, and is out only when one beats it -------------

enough(P)      :- selector(P, _, _, _), scope(P, S), at_least(1, sure, S), reading(everyday).
loses(P, E, O) :- beats(P, O, E), reading(everyday).

% In "the S closest to A", A is left out of S.
scope(P, apart(S, A))                :- selector(P, _, _, S), anchor(P, A), reading(everyday).
type(apart(S, A))                    :- scope(_, apart(S, A)).
part(apart(S, A), (S; other_than(A))) :- scope(_, apart(S, A)).
complement(other_than(A), A)         :- scope(_, apart(_, A)).

% ---- "the S" is the one that surely fits, or of several the one that is clearly most so ----
% This is for domains that go by looks, where an object can be borderline.

viewed(P, S) :- unique(P, S), reread(_).
singled_out(P, E) :- viewed(P, S), sure(S, E), not undisclosed(P), not at_least(2, sure, S).
singled_out(P, E) :- viewed(P, S), sure(S, E), not undisclosed(P), gradable(P, _), not equalled(P, E).
has_referent(P)   :- singled_out(P, _).
agree(P, E)    :- singled_out(P, E).
disagree(P, E) :- has_referent(P), object(E), not singled_out(P, E).

% An object of which the scene leaves something out is not borderline: it may well fit.
undisclosed(P) :- viewed(P, S), maybe(S, O), doubtful(O).
undisclosed(P) :- viewed(P, S), maybe(S, O), not sure(S, O), unknown(O, _).

% Of several, it must be ahead of each other one in each respect in which S has degrees.
gradable(P, N)       :- viewed(P, _), scope_lies(P, Region), lies_towards(Region, N).
gradable(P, near(R)) :- viewed(P, _), scope_relates(P, W, R), by_distance(W).
gradable(P, along(T, R)) :- viewed(P, _), scope_relates(P, W, R), by_line(W, T).
equalled(P, E) :- viewed(P, S), gradable(P, How), sure(S, O), pair(E, O), not more_so(How, E, O).

asked(N)         :- gradable(_, N), pole(N, _, _).
more_so(N, E, O) :- gradable(_, N), ahead(N, E, O).

landmark(P, R)    :- gradable(P, (near(R); along(_, R))).
needs(remoter)    :- landmark(_, _).
compared(R, S, S) :- landmark(P, R), unique(P, S).
more_so(near(R), E, O) :- gradable(_, near(R)), sure(R, X), holds(remoter, surely, X, O, E).

needs(T) :- gradable(_, along(T, _)).
more_so(along(T, R), E, O) :- gradable(_, along(T, R)), sure(R, X), holds(T, surely, E, X),
                              pair(E, O), not holds(T, roughly, O, X).
more_so(along(T, R), E, O) :- gradable(_, along(T, R)), sure(R, X), holds(T, surely, E, X),
                              holds(remoter, surely, X, O, E).
