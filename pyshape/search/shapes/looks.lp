% The laws of the graded tests. A part of the relaxation, for captions that go by looks.
% Each holds whatever the margins. A test that is not needed has no atoms, so no law may demand one.
%
% Variables:  T, U tests     G a grade     D an order

:- holds(T, surely, E), not holds(T, roughly, E).
:- holds(T, surely, E, O), not holds(T, roughly, E, O).
:- holds(T, surely, E, X, Y), not holds(T, roughly, E, X, Y).
:- holds(_, _, E, E).
:- holds(_, _, _, X, X).

mutual(touching; overlapping; next_to; nearby; far; level; in_column; same_size; as_full).
:- mutual(T), holds(T, G, E, O), not holds(T, G, O, E).

% =============================================================================
% What one test says of another
% =============================================================================

% At each grade.
implies(inside, overlapping; overlapping, touching; touching, next_to; next_to, nearby).
implies(Side, Half) :- half(Side, Half).
implies((left_edge; right_edge; top_edge; bottom_edge; cut_off), near_edge).
implies((left_wall; right_wall; top_wall; bottom_wall; corner_wall), wall).
implies(tall, taller_than_wide; wide, wider_than_tall; hidden, mostly_hidden).
implies((twice_as_tall_as_wide; three_times_as_tall_as_wide), tall).
implies((twice_as_wide_as_tall; three_times_as_wide_as_tall), wide).
implies(T, V) :- implies(T, U), implies(U, V).
half(left, left_half; right, right_half; top, top_half; bottom, bottom_half).

:- implies(T, U), needs(U), holds(T, G, E), not holds(U, G, E).
:- implies(T, U), needs(U), holds(T, G, E, O), not holds(U, G, E, O).
:- needs(near_center), holds(mid_x, G, E), holds(mid_y, G, E), not holds(near_center, G, E).

% What is surely one is not even roughly the other.
excludes(small, large; dark, light; dark, bright; tilted, upright; horizontal, vertical).
excludes(nearby, far; left_half, right_half; top_half, bottom_half).
excludes(taller_than_wide, wider_than_tall; outlined, filled).
excludes(twice_as_tall_as_wide, three_times_as_tall_as_wide; twice_as_wide_as_tall, three_times_as_wide_as_tall).
excludes(points_up, (points_down; points_left; points_right)).
excludes(points_down, (points_left; points_right); points_left, points_right).
excludes(U, T) :- excludes(T, U).
excludes(T, V) :- implies(T, U), excludes(U, V).

:- excludes(T, U), holds(T, surely, E), holds(U, roughly, E).
:- excludes(T, U), holds(T, surely, E, O), holds(U, roughly, E, O).

% The sides lie apart, and two halves leave nothing out.
:- across(Side, Other), holds(Side, roughly, E), holds(Other, roughly, E).
:- across(Side, Other), half(Side, T), half(Other, U), needs(T), needs(U), object(E),
   not holds(T, surely, E), not holds(U, roughly, E).

% What is not surely filled is roughly outlined, and the other way round.
:- needs(filled), needs(outlined), object(E), not holds(filled, surely, E), not holds(outlined, roughly, E).
:- needs(filled), needs(outlined), object(E), not holds(outlined, surely, E), not holds(filled, roughly, E).

% Two objects are surely even just when neither surely leads.
even(in_column, rightward; level, lower; same_size, larger).
:- even(T, U), holds(T, surely, E, O), holds(U, surely, E, O).
:- even(T, U), needs(T), needs(U), pair(E, O),
   not holds(T, surely, E, O), not holds(U, surely, E, O), not holds(U, surely, O, E).

% The strict measurements have margins of their own, so little carries over.
:- lies(Side, E), across(Side, Other), holds(Other, roughly, E).
:- lies(Side, E), half(Side, T), needs(T), not holds(T, roughly, E).
:- touches(E, O), implies(overlapping, T), needs(T), not holds(T, surely, E, O).
:- touches(E, O), holds(far, roughly, E, O).
:- exceeds(shade, E, O), has(E, color, Color), has(O, color, Color), holds(lighter, roughly, O, E).

% =============================================================================
% Orders
% =============================================================================

% A lead runs with the order of its dimension, which the strict comparisons follow too.
follows(rightward, x; lower, y; larger, area; lighter, lightness; later, z).
ordered(D) :- follows(T, D), needs(T).
ordered(area) :- needs(inside).
ordered(from(X)) :- needs(remoter), slot(X), few_slots.

gap(T, G, D, E, O) :- follows(T, D), holds(T, G, E, O).
gap(remoter, G, from(X), E, O) :- holds(remoter, G, X, E, O).
:- gap(_, _, D, E, O), before(D, E, O).
:- holds(inside, _, E, O), before(area, O, E).
:- needs(later), before(z, O, E), not holds(later, surely, E, O).

% Most leads stay when either end moves outwards. Along an axis the objects' extents count too,
% so there a lead only carries along a chain.
steady(larger; lighter; remoter).
:- steady(T), gap(T, G, D, E, O), before(D, X, O), X != E, not gap(T, G, D, E, X).
:- steady(T), gap(T, G, D, E, O), before(D, E, X), X != O, not gap(T, G, D, X, O).
:- follows(T, D), axis(D), holds(T, G, E, O), holds(T, G, O, X), not holds(T, G, E, X).

% Sides and halves follow the order along their axis, within one box or outside all.
towards(Side, D, Sign) :- beyond(Side, D, Sign).
towards(T, D, Sign) :- beyond(Side, D, Sign), half(Side, T).
:- towards(T, D, 1), holds(T, G, O), before(D, O, E), not holds(T, G, E), not separated(E, O).
:- towards(T, D, -1), holds(T, G, E), before(D, O, E), not holds(T, G, O), not separated(E, O).

% =============================================================================
% Three objects
% =============================================================================

% As for "farther": nothing is nearer than the object itself, and distances are mutual.
:- holds(remoter, _, X, X, _).
:- holds(remoter, roughly, X, E, O), holds(remoter, roughly, X, O, E).
:- holds(remoter, G, X, E, X), not holds(remoter, G, E, X, E).
:- holds(remoter, G, X, E, O), not holds(remoter, G, X, E, X).
:- holds(remoter, roughly, X, E, O), holds(remoter, roughly, O, X, E),
   holds(remoter, roughly, E, O, X).

% A triangle has at most one wide angle, and its longest side lies across from it.
:- holds(between, _, E, E, _).
:- holds(between, G, E, X, Y), not holds(between, G, E, Y, X).
:- holds(between, roughly, E, X, Y), holds(between, roughly, X, E, Y).
:- holds(between, roughly, E, X, Y), holds(remoter, roughly, X, E, Y).
:- holds(between, roughly, E, X, Y), farther(X, E, Y).
