% Boxes, their walls, and towers. A part of semantics.lp.
%
% A box is one more object, so quantifiers, selectors and names serve for boxes too.
%
% Variables:  B, C boxes     W a word     G a grade

#defined box_word/2.  % box_word(P, W): "box", "tower" or "block"
#defined box/1.       % box(B): this object is a box, and has no shape or colour
#defined in_box/2.    % in_box(E, B): the centre of E lies in box B
#defined link/3. #defined link/4. #defined trait/2. #defined own/1.  % see graded.lp

% A box is not one of the "shapes" or "things".
excluded(P, B) :- no_container(P), box(B).

is_a(box, B)   :- box(B).
is_a(tower, B) :- tower(B).
is_a(block, E) :- has(E, shape, (square; rectangle)).
agree(P, E)    :- box_word(P, W), is_a(W, E).
disagree(P, E) :- box_word(P, W), object(E), not is_a(W, E).

% Boxes compare in how much they hold, and in size as objects of one shape do.
mirrors(emptier, fuller).
alike(shape, B, C) :- valued(shape), box(B), box(C), B != C.
alike(shape, B, C) :- matched(shape), box(B), box(C), B != C.

% =============================================================================
% Walls
% =============================================================================

% There is a wall between them. An object is walled from its own box too, and boxes are not from
% each other.
separated(E, O) :- in_box(E, B), pair(E, O), not in_box(O, B).
separated(O, E) :- in_box(E, B), pair(E, O), not in_box(O, B).

% No spatial relation holds across a wall. Sizes, shades and labels still compare, and a user's
% own words hold wherever the scene or their rules say.
of_size(same_size; same_width; same_height; wider; narrower; taller; shorter).
of_size(double_size; half_size; over_double_size; under_half_size).
of_size(double_width; half_width; over_double_width; under_half_width).
of_size(double_height; half_height; over_double_height; under_half_height).
spatial(N) :- asked(N, (x; y; z), _).
spatial(W) :- link(_, W, _), not of_size(W), not own(W).
spatial(W) :- link(_, W, _, _), not own(W).
separated(N, E, O) :- spatial(N), separated(E, O).

% But an object is inside its box, and may touch it.
needs(wall) :- link(_, touching, _).
linked(inside, (surely; roughly), E, B)     :- link(_, inside, _), in_box(E, B).
linked(containing, (surely; roughly), B, E) :- link(_, containing, _), in_box(E, B).
linked(touching, G, E, B) :- link(_, touching, _), in_box(E, B), holds(wall, G, E).
linked(touching, G, B, E) :- link(_, touching, _), in_box(E, B), holds(wall, G, E).

% =============================================================================
% Towers
% =============================================================================

level_named(P, top)    :- property(P, at_top).
level_named(P, base)   :- property(P, at_bottom).
level_named(P, middle) :- trait(P, center).

stacking :- box_word(_, tower).
stacking :- level_named(_, _).
needs((resting; bottom_wall; level)) :- stacking.

% A tower's objects are all blocks, each on the floor or on another, and no two abreast.
on(E, O) :- stacking, holds(resting, roughly, E, O), not separated(E, O).
raised(E)  :- on(E, _).
covered(O) :- on(_, O).
astray(E) :- stacking, in_box(E, _), not is_a(block, E).
astray(E) :- stacking, in_box(E, _), not raised(E), not holds(bottom_wall, roughly, E).
astray(E) :- stacking, holds(level, surely, E, O), not separated(E, O).
heap(B)  :- in_box(E, B), astray(E).
tower(B) :- stacking, in_box(_, B), not heap(B).

% In a tower, the top, the base and the middle go by rank, however low the tower is.
stacked(E) :- in_box(E, B), tower(B).
at_level(top, E)    :- stacked(E), not covered(E).
at_level(base, E)   :- stacked(E), not raised(E).
at_level(middle, E) :- stacked(E), covered(E), raised(E).

overridden(P, E) :- level_named(P, _), stacked(E).
agree(P, E)      :- level_named(P, Level), at_level(Level, E).
disagree(P, E)   :- level_named(P, Level), stacked(E), not at_level(Level, E).
