% Shapes: the words that go by how things look. They mean the same in both readings.
% A part of semantics.lp. graded.lp judges them, and any word that is not here is a test itself.

#defined middle/2.  % middle(P, S): "the middle S"
#defined earlier/5. % see order.lp
#defined trait/2.   % see graded.lp

% The tables below apply to shapes only, since another domain may have words of the same names.
composed(W, T)            :- domain(shapes), made_of(W, T).
reversed(W, T)            :- domain(shapes), mirrors(W, T).
requires(W, shape, Shape) :- domain(shapes), drawn_as(W, Shape).

% ---- Words for one object ---------------------------------------------------

made_of(left_side, left; right_side, right).
made_of(center, (mid_x; mid_y)).
made_of(top_center, (top; mid_x); bottom_center, (bottom; mid_x)).
made_of(center_left, (left; mid_y); center_right, (right; mid_y)).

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

mirrors(containing, inside).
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
made_of(directly_below, (lower; in_column)).
made_of(directly_right, (rightward; level)).
made_of(directly_above, in_column).   mirrors(directly_above, lower).
made_of(directly_left, level).        mirrors(directly_left, rightward).
made_of(just_below, (lower; in_column; nearby)).
made_of(just_right, (rightward; level; nearby)).
made_of(just_above, (in_column; nearby)).   mirrors(just_above, lower).
made_of(just_left, (level; nearby)).        mirrors(just_left, rightward).
made_of(farther_from, remoter).
mirrors(closer_to, remoter).

% ---- "the middle S" ---------------------------------------------------------

ranked(P, (left; right; above; below), S) :- middle(P, S).

% The middle one has as many on either side, along an axis on which it lies apart from a rival.
needs((x; y)) :- middle(_, _).
ends(x, left, right; x, right, left; y, above, below; y, below, above).
outweighs(P, D, How, E) :- middle(P, _), ends(D, N, M), object(E), (How, Other) = (surely, maybe; maybe, surely),
    #sum { 1, O : earlier(P, N, How, E, O); -1, O, minus : earlier(P, M, Other, E, O) } > 0.
agree(P, E) :- middle(P, S), axis(D), sure(S, E), sure(S, O), mainly(D, E, O),
               not outweighs(P, D, maybe, E).
left_open(P, E) :- middle(P, S), axis(D), maybe(S, O), mainly(D, E, O),
                   not outweighs(P, D, surely, E).
disagree(P, E) :- middle(P, _), object(E), not left_open(P, E).
