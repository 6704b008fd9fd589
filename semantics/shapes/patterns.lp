% Shapes: arrangements that no two ends span, such as grids and rings. A part of semantics.lp.
%
% A pattern is judged of all its members at once, and holds at a grade if it has no flaw there.
% No rule relates more than three objects, which keeps 25 of them quick.
%
% Variables:  A an arrangement     T, U tests     G, H grades     X a reference, or an end

#defined formed_around/2.  % formed_around(C, R): "... around an R"
#defined grid_size/3.      % grid_size(C, Rows, Columns)

% pattern(A, K): it takes K members or more.
pattern(grid, 4).
pattern((ring; surround; evenly_spaced), 3).
pattern((alternating_color; alternating_shape; alternating_size; alternating_fill), 3).
pattern((symmetric_vertical; symmetric_horizontal), 1).

patterned(C, A, S) :- arrangement(C, A, S), pattern(A, _).
at_grade(C, A, G)  :- patterned(C, A, _), other_grade(G, _).
compared(S, S, S)  :- patterned(_, _, S).

% ---- The verdict --------------------------------------------------------------

takes_part(C, E) :- patterned(C, _, S), sure(S, E), not encloses(C, roughly, E).

least_members(C, K)     :- patterned(C, A, _), pattern(A, K).
least_members(C, K)     :- patterned(C, _, _), formed_by(C, K).
least_members(C, K * L) :- grid_size(C, K, L).

flawed(C, G)      :- out_of_place(C, G, _).
flawed(C, G)      :- at_grade(C, _, G), least_members(C, K), #count { E : takes_part(C, E) } < K.
flawed(C, G)      :- at_grade(C, _, G), takes_part(C, E), takes_part(C, O), separated(E, O).
flawed(C, surely) :- flawed(C, roughly).

% Subsets are not searched, so a flaw settles nothing where other members might do.
members_open(C) :- patterned(C, _, S), maybe(S, E), not sure(S, E).
has_spare(C)    :- patterned(C, A, _), A != surround, formed_by(C, K), #count { E : takes_part(C, E) } > K.

formed(C, surely)  :- patterned(C, _, _), not members_open(C), not flawed(C, surely).
formed(C, roughly) :- patterned(C, _, _), not flawed(C, roughly).
formed(C, roughly) :- members_open(C), not too_few(C).
formed(C, roughly) :- has_spare(C), not too_few(C).
too_few(C) :- patterned(C, _, S), least_members(C, K), #count { E : maybe(S, E) } < K.

% ---- Grids --------------------------------------------------------------------

% grid_line(T, U): the members of a row or a column pass T, and follow each other by U.
grid_line(level, rightward; in_column, lower).
needs((T; U; midway; axial)) :- patterned(_, grid, _), grid_line(T, U).

mates(C, G, T, E, O) :- at_grade(C, grid, G), grid_line(T, _), takes_part(C, E), takes_part(C, O),
                        holds(T, G, E, O), holds(axial, G, E, O), E != O.
out_of_place(C, G, E) :- at_grade(C, grid, G), grid_line(T, _), takes_part(C, E), not mates(C, G, T, E, _).

% Each row meets each column in one member.
crossed(C, G, E, O) :- mates(C, G, level, E, X), mates(C, G, in_column, X, O).
crossed(C, G, E, O) :- mates(C, G, _, E, O).
flawed(C, G) :- at_grade(C, grid, G), takes_part(C, E), takes_part(C, O), E != O, not crossed(C, G, E, O).
out_of_place(C, G, E) :- other_grade(G, H), mates(C, H, level, E, O), mates(C, H, in_column, E, O).

line_length(C, level, L; C, in_column, K) :- grid_size(C, K, L).
flawed(C, G) :- line_length(C, T, K), other_grade(G, _), takes_part(C, E),
                #count { O : mates(C, G, T, E, O) } < K - 1.
flawed(C, G) :- line_length(C, T, K), other_grade(G, H), takes_part(C, E),
                #count { O : mates(C, H, T, E, O) } >= K.

% Each lies midway between those next to it.
lies_after(C, T, E, O) :- mates(C, surely, T, E, O), grid_line(T, U), holds(U, surely, E, O).
skips(C, T, E, O)   :- mates(C, roughly, T, E, X), grid_line(T, U), holds(U, surely, E, X),
                       mates(C, roughly, T, X, O), holds(U, surely, X, O).
succeeds(C, T, E, O) :- lies_after(C, T, E, O), not skips(C, T, E, O).
out_of_place(C, G, E) :- succeeds(C, T, X, E), succeeds(C, T, E, Y), other_grade(G, _),
                         not holds(midway, G, E, X, Y).

% ---- Steps to the nearest member, for rings and even spacing ------------------

% Things of different sizes may be spaced by their centres, or by the gaps between them.
step_test(ring, as_near; evenly_spaced, (as_near; as_near_by_gap)).
needs(T) :- patterned(_, A, _), step_test(A, T).

nearest(C, G, T, E, O) :- at_grade(C, A, G), step_test(A, T), takes_part(C, E), takes_part(C, O), E != O,
                          not has_nearer(C, G, T, E, O).
has_nearer(C, G, T, E, O) :- at_grade(C, A, G), step_test(A, T), takes_part(C, E), takes_part(C, O),
                             takes_part(C, X), E != O, E != X, O != X, not holds(T, G, E, O, X).

% Evenly spaced members are chained by steps that are the shortest for both sides.
has_earlier(C, E) :- patterned(C, evenly_spaced, _), takes_part(C, E), takes_part(C, O), O < E.
chained(C, G, T, E) :- at_grade(C, evenly_spaced, G), step_test(evenly_spaced, T), takes_part(C, E),
                       not has_earlier(C, E).
chained(C, G, T, O) :- chained(C, G, T, E), nearest(C, G, T, E, O), nearest(C, G, T, O, E).
unchained(C, G, T) :- at_grade(C, evenly_spaced, G), step_test(evenly_spaced, T), takes_part(C, E),
                      not chained(C, G, T, E).
flawed(C, G) :- at_grade(C, evenly_spaced, G), unchained(C, G, T) : step_test(evenly_spaced, T).

% ---- Rings --------------------------------------------------------------------

% The longest chord of a ring is a diameter, or falls short of one if the members are odd in number.
circle_test(on_circle_180; on_circle_160; on_circle_144).
needs((T; flanked)) :- patterned(_, ring, _), circle_test(T).

chord(C, G, T, X, Y) :- at_grade(C, ring, G), circle_test(T), takes_part(C, X), takes_part(C, Y), X < Y.
chord(C, G, T, Y, X) :- chord(C, G, T, X, Y), X < Y, T != on_circle_180.
off_circle(C, G, T, X, Y) :- chord(C, G, T, X, Y), takes_part(C, E), E != X, E != Y, not holds(T, G, E, X, Y).
is_round(C, G) :- chord(C, G, T, X, Y), not off_circle(C, G, T, X, Y).
is_round(C, G) :- at_grade(C, ring, G), #count { E : takes_part(C, E) } < 4.
flawed(C, G)   :- at_grade(C, ring, G), not is_round(C, G).

% It is closed if each member has a neighbour on its other side too.
is_flanked(C, G, E)   :- patterned(C, ring, _), nearest(C, G, _, E, X), takes_part(C, Y), Y != E,
                         holds(flanked, G, E, X, Y).
out_of_place(C, G, E) :- at_grade(C, ring, G), takes_part(C, E), not is_flanked(C, G, E).

% ---- Around a reference -------------------------------------------------------

% reach_test(A, T): from the reference, a member passes T with each other, or it is too far out.
reach_test(ring, equidistant; surround, within_reach).
needs((T; turning)) :- formed_around(C, _), patterned(C, A, _), reach_test(A, T).
compared(R, S, S)   :- formed_around(C, R), patterned(C, _, S).

hub(C, surely, X)  :- formed_around(C, R), sure(R, X).
hub(C, roughly, X) :- formed_around(C, R), maybe(R, X).
spoke(C, G, X, E)  :- hub(C, G, X), patterned(C, _, S), sure(S, E), E != X.
outlying(C, G, X, E) :- spoke(C, G, X, E), separated(X, E).
outlying(C, G, X, E) :- spoke(C, G, X, E), spoke(C, G, X, O), E != O, not separated(X, O),
                        patterned(C, A, _), reach_test(A, T), not holds(T, G, X, E, O).
around(C, G, X, E) :- spoke(C, G, X, E), not outlying(C, G, X, E).

% Going round, each is soon followed by another.
is_followed(C, G, X, E) :- around(C, G, X, E), around(C, G, X, O), holds(turning, G, X, E, O).
not_enclosed(C, G, X) :- around(C, G, X, E), not is_followed(C, G, X, E).
not_enclosed(C, G, X) :- outlying(C, G, X, _), not some_surround(C).
not_enclosed(C, G, X) :- hub(C, G, X), least_members(C, K), #count { E : around(C, G, X, E) } < K.
some_surround(C) :- patterned(C, surround, _), formed_by(C, _).

encloses(C, G, X) :- hub(C, G, X), not not_enclosed(C, G, X).
flawed(C, G)      :- formed_around(C, _), other_grade(G, _), not encloses(C, G, _).

% ---- Alternation and symmetry -------------------------------------------------

alternation(alternating_color, color; alternating_shape, shape; alternating_size, size; alternating_fill, fill).
fill_test(filled; outlined).
mirror_test(symmetric_vertical, mirrored_x; symmetric_horizontal, mirrored_y).
axis_test(symmetric_vertical, self_mirrored_x; symmetric_horizontal, self_mirrored_y).

% matched_in(A, F): the arrangement compares its members in this feature.
matched_in(A, F) :- alternation(A, F).
matched_in(A, (color; shape; size)) :- mirror_test(A, _).

valued(F)        :- patterned(_, A, _), matched_in(A, F), F != size, F != fill.
needs(same_size) :- patterned(_, A, _), matched_in(A, size).
needs(T)         :- patterned(_, A, _), matched_in(A, fill), fill_test(T).
needs(amid)      :- patterned(_, A, _), alternation(A, _).
needs((T; U))    :- patterned(_, A, _), mirror_test(A, T), axis_test(A, U).

match(C, G, F, E, O)    :- at_grade(C, A, G), matched_in(A, F), alike(F, E, O).
match(C, G, size, E, O) :- at_grade(C, A, G), matched_in(A, size), holds(same_size, G, E, O).
match(C, G, fill, E, O) :- at_grade(C, A, G), matched_in(A, fill), fill_test(T), holds(T, G, E), holds(T, G, O).

% Two are adjacent if no member is amid them. Adjacent ones differ, and the next but one is alike.
is_parted(C, E, O) :- patterned(C, A, _), alternation(A, _), takes_part(C, X), holds(amid, surely, X, E, O),
                      X != E, X != O.
adjacent(C, E, O)  :- patterned(C, A, _), alternation(A, _), takes_part(C, E), takes_part(C, O), E != O,
                      not is_parted(C, E, O).
out_of_place(C, G, E) :- adjacent(C, E, O), other_grade(G, H), match(C, H, _, E, O).
flawed(C, G) :- adjacent(C, X, E), adjacent(C, X, O), E < O, at_grade(C, A, G), alternation(A, F),
                not match(C, G, F, E, O).

% What lies on the axis is its own mirror image.
has_image(C, G, E) :- at_grade(C, A, G), axis_test(A, T), holds(T, G, E).
has_image(C, G, E) :- at_grade(C, A, G), mirror_test(A, T), holds(T, G, E, O), takes_part(C, O),
                      match(C, G, color, E, O), match(C, G, shape, E, O), match(C, G, size, E, O).
out_of_place(C, G, E) :- at_grade(C, A, G), mirror_test(A, _), takes_part(C, E), not has_image(C, G, E).
