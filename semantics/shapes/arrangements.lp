% Shapes: how several objects lie together. It means the same in both readings.
% A part of semantics.lp.
%
% An arrangement is spanned by two of its members, its ends. Each other member must have its place
% between them. A new arrangement is some rows of the tables below. patterns.lp has those without ends.
%
% Variables:  A an arrangement     T, U tests     G, H grades     X, Y the ends

#defined arrangement/3.  % arrangement(C, A, S): "the S form an A"
#defined formed_by/2.    % formed_by(C, K): K of them are enough

% end_test(A, T): the ends pass T.
end_test(row, level; column, in_column; stack, in_column; diagonal, slanting).
end_test(diagonal_down, falling; diagonal_up, rising).
end_test(cluster, gathered; scatter, apart; concentric, concentric).

% place_test(A, T): each other member passes T with the ends.
place_test((line; row; column; diagonal; diagonal_down; diagonal_up; stack), in_line).
place_test(cluster, amid).

% pair_test(A, T): each other member passes T with either end.
pair_test(concentric, concentric).

% neighbor_test(A, T): each member passes T with some other S.
neighbor_test((stack; cluster), nearby).

% trend(A, T, U, Sign): of any two, the one that leads by T leads by U, or with -1 trails.
trend(bigger_rightward, rightward, larger, 1).     trend(smaller_rightward, rightward, larger, -1).
trend(bigger_downward, lower, larger, 1).          trend(smaller_downward, lower, larger, -1).
trend(lighter_rightward, rightward, lighter, 1).   trend(darker_rightward, rightward, lighter, -1).
trend(lighter_downward, lower, lighter, 1).        trend(darker_downward, lower, lighter, -1).

needs(T)      :- arrangement(_, A, _), end_test(A, T).
needs(T)      :- arrangement(_, A, _), place_test(A, T).
needs(T)      :- arrangement(_, A, _), neighbor_test(A, T).
needs((T; U)) :- arrangement(_, A, _), trend(A, T, U, _).
compared(S, S, S) :- arrangement(_, A, S), place_test(A, _).

% ---- The members --------------------------------------------------------------

% What surely holds rests on sure objects, and must survive the possible ones. For what roughly
% holds, it is the other way round.
other_grade(surely, roughly; roughly, surely).
candidate(C, surely, E)  :- arrangement(C, _, S), sure(S, E).
candidate(C, roughly, E) :- arrangement(C, _, S), maybe(S, E).

has_neighbor(C, G, T, E) :- arrangement(C, A, _), neighbor_test(A, T), candidate(C, G, O),
                            holds(T, G, E, O), E != O, not separated(E, O).
misplaced(C, G, E) :- arrangement(C, A, _), neighbor_test(A, T), other_grade(G, _), object(E),
                      not has_neighbor(C, G, T, E).

% stepped(C, G, Sign, E, O): E leads O along the axis, and goes with the trend or against it.
stepped(C, G, Sign, E, O)  :- arrangement(C, A, _), trend(A, T, U, Sign), holds(T, G, E, O), holds(U, G, E, O).
stepped(C, G, -Sign, E, O) :- arrangement(C, A, _), trend(A, T, U, Sign), holds(T, G, E, O), holds(U, G, O, E).

% As with ordinals, even a rough lead puts two objects in order.
in_step(C, Sign, (E, O; O, E)) :- stepped(C, roughly, Sign, E, O).
misplaced(C, surely, E)  :- arrangement(C, A, _), trend(A, _, _, _), candidate(C, roughly, O),
                            pair(E, O), not in_step(C, 1, (E, O)).
misplaced(C, roughly, E) :- candidate(C, surely, O), in_step(C, -1, (E, O)), E != O.

% Three or more are not scattered if they fill a row, a column or a grid: each one's row then meets
% each other's column in a member.
needs((level; in_column; axial)) :- arrangement(_, scatter, _).
in_file(C, G, T, E, O) :- arrangement(C, scatter, _), candidate(C, G, E), candidate(C, G, O), T = (level; in_column),
                          holds(T, G, E, O), holds(axial, G, E, O).
squared(C, G, E, O) :- in_file(C, G, _, E, O).
squared(C, G, E, O) :- in_file(C, G, level, E, X), in_file(C, G, in_column, X, O).
irregular(C, G) :- arrangement(C, scatter, _), other_grade(G, H), candidate(C, G, E), candidate(C, G, O), E != O,
                   not squared(C, H, E, O).
irregular(C, G) :- arrangement(C, scatter, _), other_grade(G, H), #count { E : candidate(C, H, E) } < 3.
misplaced(C, G, E) :- arrangement(C, scatter, _), other_grade(G, _), object(E), not irregular(C, G).

% ---- The ends, and what has its place between them ---------------------------

spans(C, G, X, Y) :- arrangement(C, A, _), not pattern(A, _), candidate(C, G, X), candidate(C, G, Y),
                     X != Y, not misplaced(C, G, X), not misplaced(C, G, Y), not separated(X, Y),
                     holds(T, G, X, Y) : end_test(A, T); stepped(C, G, 1, X, Y) : trend(A, _, _, _).

placed(C, G, E, X, Y) :- arrangement(C, A, _), spans(C, G, X, Y), object(E), E != X, E != Y,
                         not misplaced(C, G, E), not separated(E, X),
                         holds(T, G, E, X, Y) : place_test(A, T);
                         holds(T, G, E, X) : pair_test(A, T); holds(T, G, E, Y) : pair_test(A, T).
strays(C, G, X, Y) :- spans(C, G, X, Y), other_grade(G, H), candidate(C, H, E), E != X, E != Y,
                      not placed(C, G, E, X, Y).

formed(C, G) :- spans(C, G, X, Y), not formed_by(C, _), not strays(C, G, X, Y).
formed(C, G) :- spans(C, G, X, Y), formed_by(C, K),
                #count { E : placed(C, G, E, X, Y), candidate(C, G, E) } >= K - 2.

true(C)  :- formed(C, surely).
false(C) :- arrangement(C, _, _), not formed(C, roughly).
