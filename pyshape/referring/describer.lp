% Lets the solver write a noun phrase. Its parts are chosen here; semantics.lp says what they pick.
%
% A phrase has a main noun, and may refer to one other. option(I, Kind, Words) is a choice:
%   modifier(I, X, Q)     gives noun X the word or clause Q
%   determiner(I, X, Q)   makes X's phrase the predicate Q, such as "the biggest X"
% noun(X, P) and phrase(X, P) give the predicates that stand for X, and for X with its determiner.

#defined modifier/3. #defined slot/2. #defined refers/1. #defined target/1. #defined noun_of/2.

{ chosen(I) } :- option(I, _, _).
type(P)    :- noun(_, P).
part(P, Q) :- noun(X, P), chosen(I), modifier(I, X, Q).

% A noun leaves out containers, unless it is a word for them.
#defined container/2.  % container(I, X): option I gives noun X such a word
no_container(P) :- noun(X, P), not chosen(I) : container(I, X).

union(P)     :- phrase(_, P).
member(P, Q) :- phrase(X, P), chosen(I), determiner(I, X, Q).

% The other noun is there exactly when something refers to it.
used(main).
used(other) :- chosen(I), refers(I).
:- used(X), phrase(X, P), not member(P, _).
:- chosen(I), determiner(I, X, _), not used(X).
:- chosen(I), modifier(I, X, _), not used(X).

% "Left of a shape" holds of nearly everything, and helps nobody.
#defined vague/1.  % vague(I): option I says little unless the other noun is described
described :- chosen(I), modifier(I, other, _).
described :- chosen(I), determiner(I, other, _).
:- chosen(I), vague(I), not described.

% English has room for one head, one place, one clause and so on.
:- slot(_, Slot), #count { I : chosen(I), slot(I, Slot) } > 1.

% It picks some of the targets, and every other object disagrees.
picked(E) :- target(E), phrase(main, P), agree(P, E).
:- not picked(_).
:- object(E), not target(E), phrase(main, P), not disagree(P, E).

% noun_of(E, I): a phrase that picks E must have one of these options.
:- picked(E), noun_of(E, _), not chosen(I) : noun_of(E, I).

{ length(1..Most) } :- longest(Most).
:- length(K), #sum { Words, I : chosen(I), option(I, _, Words) } != K.
{ barred(Kind) } :- option(_, Kind, _).
:- barred(Kind), chosen(I), option(I, Kind, _).

#show 1 + I : chosen(I).
#show -1 - E : picked(E).
