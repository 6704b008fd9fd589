% CLEVR: what its scenes add to space.lp. A part of semantics.lp.
%
% As in its pictures, what lies behind is above. The test `lower` is CLEVR's "in front of".

% There are two sizes. Of several things of one size, the biggest is the one that looks so.
by_looks(P, N) :- domain(clevr), selector(P, _, N, _), pole(N, area, _).
needs(looks_larger) :- by_looks(_, _).
beats(P, E, O) :- by_looks(P, bigger), holds(looks_larger, surely, E, O).
beats(P, E, O) :- by_looks(P, smaller), holds(looks_larger, surely, O, E).

% "The ball in the middle" is the one that is nearest to the middle.
pole(central, centrality, 1) :- domain(clevr).
reread(centrality)           :- domain(clevr).
lead(centrality, more_central) :- domain(clevr).

% "The ball by itself" is the one with the most room around it.
pole(lonelier, room, 1) :- domain(clevr).
reread(room)            :- domain(clevr).
lead(room, roomier)     :- domain(clevr).

% Where no rival is in line, "the ball behind the cube" is the nearest of those behind it.
more_so(along(T, R), E, O) :- domain(clevr), gradable(_, along(T, R)), sure(R, X),
                              holds(remoter, surely, X, O, E), not holds(T, surely, O, X).

% Things are identical if they are alike in every attribute.
valued(size; color; material; shape) :- domain(clevr), asked(identical).
clearly_not(identical, E, O) :- domain(clevr), asked(identical), unlike(_, E, O).
clearly(identical, E, O)     :- domain(clevr), asked(identical), pair(E, O),
                                alike(A, E, O) : valued(A).
