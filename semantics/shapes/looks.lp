% Shapes: the words that go by how things look. They mean the same in both readings.
% A part of semantics.lp. graded.lp judges them, and any word that is not here is a test itself.

#defined trait/2.   % see graded.lp

% The tables are as in space.lp.
requires(W, shape, Shape) :- domain(shapes), drawn_as(W, Shape).

% ---- Words for one object ---------------------------------------------------

made_of(plus, upright; x, diagonal; diamond, diagonal).
drawn_as(plus, cross; x, cross; diamond, square).

% These words also name a value, which fits them however it is turned or shaded.
also_names(purple, color; pink, color; diamond, shape).
by_value(P, E)   :- domain(shapes), trait(P, W), also_names(W, Attribute), has(E, Attribute, W).
needs(Attribute) :- domain(shapes), trait(_, W), also_names(W, Attribute).
overridden(P, E) :- by_value(P, E).
agree(P, E)      :- by_value(P, E).
% Where the value is in a near tie, only looks can settle it, and only in its favour.
overridden(P, E) :- trait(P, W), also_names(W, color), may_be(E, W).
agree(P, E)      :- trait(P, W), also_names(W, color), may_be(E, W), holds(W, surely, E).

% ---- Relations --------------------------------------------------------------

made_of(stacked_on, resting).
made_of(resting_on, (resting; touching)).
made_of(covering, (overlapping; later)).
made_of(hidden_by, inside).                  mirrors(hidden_by, (later; opaque)).
made_of(hiding, (later; opaque)).            mirrors(hiding, inside).
made_of(mostly_hidden_by, mostly_within).    mirrors(mostly_hidden_by, (later; opaque)).
made_of(mostly_hiding, (later; opaque)).     mirrors(mostly_hiding, mostly_within).
made_of(partly_hidden_by, protruding).       mirrors(partly_hidden_by, later).
made_of(partly_hiding, later).               mirrors(partly_hiding, protruding).
made_of(partly_inside, protruding).
made_of(centered_on, (overlapping; level; in_column)).
mirrors(narrower, wider; shorter, taller).
mirrors(half_size, double_size; half_width, double_width; half_height, double_height).
mirrors(under_half_size, over_double_size; under_half_width, over_double_width).
mirrors(under_half_height, over_double_height).
