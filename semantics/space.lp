% Objects that have places and sizes, in any domain. A part of semantics.lp.

#defined domain/1.  % domain(Name), which the domains with places state

% ---- Poles --------------------------------------------------------------------

pole(left, x, -1).             pole(right, x, 1).
pole(above, y, -1).            pole(below, y, 1).
pole(smaller, area, -1).       pole(bigger, area, 1).
pole(closer, distance, -1).    pole(farther, distance, 1).

axis(x; y).
scale(x; y; area).

% The test that says, by looks, who leads on each scale. Ordinals and the everyday reading use it.
lead(x, rightward; y, lower; area, larger).
reread(x; y; area; distance) :- reading(everyday).

% ---- A region is one side of the frame, or the corner between two --------------

side(on_left, left; on_right, right; at_top, top; at_bottom, bottom).
side(top_left, (top; left); top_right, (top; right)).
side(bottom_left, (bottom; left); bottom_right, (bottom; right)).

% ---- The sides of the frame have a narrow grey zone between them --------------

placed(P, Side) :- property(P, Region), side(Region, Side), reading(everyday).
needs(Side)    :- placed(_, Side).
agree(P, E)    :- placed(P, _), object(E), not overridden(P, E), holds(Side, surely, E) : placed(P, Side).
disagree(P, E) :- placed(P, Side), object(E), not holds(Side, roughly, E), not overridden(P, E).

% ---- A thing can be more or less at a side ------------------------------------

side_pole(top, above; bottom, below; left, left; right, right).
lies_towards(Region, N) :- side(Region, Side), side_pole(Side, N).

% ---- Of several above a thing, the one most so is the next in line with it ------

by_distance(nearby; next_to).
by_line((above; below; directly_above; directly_below), in_column).
by_line((left; right; directly_left; directly_right), level).

% ---- Words that are made of several tests, or of one the other way round -------

% A user's domain may have words of the same names.
composed(W, T) :- domain(_), made_of(W, T).
reversed(W, T) :- domain(_), mirrors(W, T).

made_of(left_side, left; right_side, right).
made_of(center, (mid_x; mid_y)).
made_of(top_center, (top; mid_x); bottom_center, (bottom; mid_x)).
made_of(center_left, (left; mid_y); center_right, (right; mid_y)).
mirrors(containing, inside).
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

#defined middle/2.   % middle(P, S)
#defined mainly/3.   % mainly(D, E, O): they lie farther apart along D than along the other axis
#defined earlier/5.  % see order.lp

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
