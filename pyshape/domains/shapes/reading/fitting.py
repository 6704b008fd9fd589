"""Fits templates to outlines, by Gauss-Newton on the distance from each point to the template."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pyshape.domains.shapes.reading.outlines import Outline
from pyshape.domains.shapes.reading.templates import (
    BINS,
    PROFILE,
    Template,
    Templates,
    profile,
    whitening,
)

_POINTS = 72  # of an outline
_CANDIDATES = 6  # templates that are fitted to a whole outline
_NEAR_TIE = 0.3
_STIFF, _PLIANT = 30.0, 0.02


class Edge(IntEnum):
    """Whose edge a point of a region's outline is."""

    OWN = 0
    EITHER = 1
    THEIRS = 2  # so the shape reaches that far at least


class Fit(NamedTuple):
    """The point z of the picture is the template's point a z + b z̄ + shift."""

    template: Template
    normals: Any
    a: complex
    b: complex
    shift: complex
    score: float  # lower is better
    is_close: bool
    is_tied: bool = False  # with a shape of another name

    @property
    def area(self) -> float:
        return np.pi / max(abs(self.a) ** 2 - abs(self.b) ** 2, 1e-12)

    def placed(self, points: Any) -> Any:
        """Points of the template, in the picture."""
        moved = points - self.shift
        return (np.conj(self.a) * moved - self.b * np.conj(moved)) * self.area / np.pi

    def distances(self, points: Any) -> Any:
        """In pixels; below 0 inside."""
        own = self.a * points + self.b * points.conj() + self.shift
        normals = self.normals[_bins(own)]
        slopes = np.abs(normals * np.conj(self.a) + normals.conj() * self.b)
        return ((normals.conj() * own).real - 1) / slopes


def _bins(points: Any) -> Any:
    return ((np.angle(points) + np.pi) * (BINS / (2 * np.pi))).astype(np.intp) % BINS


class _Trials:
    """Many fits at once. Arrays are [trial, point], and points lie around 0 at about 1."""

    def __init__(self, templates: Templates, which: Any, points: Any, edges: Any, maps: Any):
        self.templates, self.which, self.points, self.edges = templates, which, points, edges
        self.a, self.b, self.shift = (np.array(each, np.complex64)[:, None] for each in maps)

    def keep(self, rows: Any) -> None:
        for name in ("which", "points", "edges", "a", "b", "shift"):
            setattr(self, name, getattr(self, name)[rows])

    def measure(self) -> tuple[Any, Any, Any]:
        """The distances; and at the nearest points of the templates, those and n̄ per length."""
        own = self.a * self.points + self.b * self.points.conj() + self.shift
        normals = self.templates.normals.take(self.which[:, None] * BINS + _bins(own)).conj()
        slopes = np.abs(normals.conj() * self.a.conj() + normals * self.b) + np.float32(1e-6)
        gauge = np.maximum((normals * own).real, np.float32(0.2))
        return (gauge - 1) / slopes, own / gauge, normals / slopes

    @property
    def stretch(self) -> Any:
        """Its real part is along the template's axes, and the other along its diagonals."""
        return (self.b / (self.a.conj() + 1e-9))[:, 0]

    def step(self, leeway: Any, stiffness: Any, wanted: Any = 0) -> None:
        """`stiffness` holds the two parts of the stretch to those wanted."""
        distances, feet, normals = self.measure()
        counts = (self.edges == Edge.OWN) | (
            distances > np.where(self.edges == Edge.EITHER, -leeway, 0)
        )
        slopes = np.stack([normals * feet, normals * feet.conj(), normals], axis=2).conj()
        slopes = slopes.view(np.float32) * counts[..., None]
        normal = slopes.swapaxes(1, 2) @ slopes
        pull = -(distances[:, None] @ slopes)[:, 0]
        off = (self.stretch - wanted).astype(np.complex64).view(np.float32).reshape(-1, 2)
        pull[:, 2:4] -= stiffness * off
        normal[:, range(6), range(6)] += 0.05
        normal[:, [2, 3], [2, 3]] += stiffness
        change = np.linalg.solve(normal, pull[..., None])[..., 0].clip(-0.25, 0.25)
        turn, stretch, move = change.astype(np.float32).view(np.complex64).T[..., None]
        self.a, self.b, self.shift = (
            (1 + turn) * self.a + stretch * self.b.conj(),
            (1 + turn) * self.b + stretch * self.a.conj(),
            (1 + turn) * self.shift + stretch * self.shift.conj() + move,
        )

    def judged(self, radius: Any, length: Any, noise: float) -> tuple[Any, Any]:
        """Each one's score, and whether it is close. `radius` and `length` are in pixels."""
        distances, templates, which = (
            self.measure()[0] * radius[:, None],
            self.templates,
            self.which,
        )
        noise = np.hypot(noise, 0.005 * radius)
        inside = np.select(
            [self.edges == Edge.OWN, self.edges == Edge.EITHER], [np.inf, 2 * noise[:, None]], 0
        )
        seen = (self.edges != Edge.THEIRS).sum(axis=1)
        misfit = (np.maximum(distances, -inside) ** 2).sum(axis=1) / np.maximum(seen, 1)
        evidence = np.clip(length * seen / _POINTS / 4, 5, 25)
        stretch, is_square = self.stretch, templates.is_square[which]
        shear = np.minimum(abs(stretch.real), abs(stretch.imag)) * is_square
        is_rhombus = is_square & (abs(stretch.imag) > np.maximum(abs(stretch.real), 0.05))
        allowed = np.where(templates.is_loose[which], 0.07, 0.045)
        unusual = np.minimum(
            (abs(stretch) / allowed) ** 2, np.where(templates.is_free[which], 2, 9)
        )
        scores = evidence * np.log(misfit + noise**2) + templates.costs[which] + unusual
        scores += (shear / 0.03) ** 2 + 2 * is_rhombus
        is_close = misfit < (1.8 * noise) ** 2 + (templates.slack[which] * radius) ** 2
        is_close &= (shear < 0.06) & (abs(stretch) < np.where(templates.is_free[which], 0.98, 0.3))
        return np.nan_to_num(scores, nan=np.inf), is_close

    def fit(self, row: int, centre: complex, radius: float, score: float, is_close: bool) -> Fit:
        a, b = complex(self.a[row, 0]) / radius, complex(self.b[row, 0]) / radius
        shift = complex(self.shift[row, 0]) - a * centre - b * centre.conjugate()
        which = self.which[row]
        template, normals = self.templates.each[which], self.templates.normals[which]
        return Fit(template, normals, a, b, shift, float(score), bool(is_close))


def _sampled(outline: Outline) -> Any:
    return np.arange(_POINTS) * len(outline.points) // _POINTS


def _radius(outline: Outline) -> float:
    return (outline.area / np.pi) ** 0.5


def best_of(fits: list[Fit]) -> Fit:
    best, *others = sorted(fits, key=lambda fit: fit.score)
    rivals = (each for each in others if each.template.name != best.template.name)
    return best._replace(is_tied=any(each.score < best.score + _NEAR_TIE for each in rivals))


def whole_fits(outlines: Sequence[Outline], templates: Templates, noise: float) -> list[Fit]:
    """The best for each outline, taken as that of a shape of which nothing is hidden."""
    if not outlines:
        return []
    centres, firsts, seconds = np.array([whitening(each.points) for each in outlines]).T[..., None]
    radii = np.array(list(map(_radius, outlines)))[:, None]
    points = np.array([each.points[_sampled(each)] for each in outlines]) - centres
    spectra = np.fft.rfft(list(map(profile, firsts * points + seconds * points.conj())))
    matches = np.fft.irfft(spectra[:, None] * templates.spectra.conj(), PROFILE)
    energy = np.fft.irfft(abs(templates.spectra) ** 2, PROFILE)[:, 0]
    which = (energy - 2 * matches.max(axis=2)).argsort(axis=1)[:, :_CANDIDATES]
    turns = np.exp(-2j * np.pi / PROFILE * np.take_along_axis(matches.argmax(axis=2), which, 1))
    # Whiten the outline, turn it, and undo the template's own whitening.
    a, b = turns * firsts * radii, turns * seconds * radii
    first, second = np.moveaxis(templates.whitening[which], 2, 0)
    scale = abs(first) ** 2 - abs(second) ** 2
    a, b = (
        (first.conj() * a - second * b.conj()) / scale,
        (first.conj() * b - second * a.conj()) / scale,
    )
    count, rows = which.shape[1], np.arange(len(outlines)).repeat(which.shape[1])
    own = (points / radii).astype(np.complex64)[rows]
    trials = _Trials(
        templates, which.ravel(), own, np.zeros(own.shape), (a.ravel(), b.ravel(), 0 * a.ravel())
    )
    for _ in range(3):
        trials.step(0, np.float32(0))
    lengths = np.array([len(each.points) for each in outlines])
    scores, are_close = trials.judged(radii[rows, 0], lengths[rows], noise)
    fits = [
        trials.fit(at, complex(centres[row, 0]), radii[row, 0], scores[at], are_close[at])
        for at, row in enumerate(rows)
    ]
    return [best_of(fits[start : start + count]) for start in range(0, len(fits), count)]


@lru_cache(maxsize=8)
def _starts(templates: Templates) -> tuple[Any, ...]:
    """For each trial: its template, its turn, its stretch, and the stiffness of that."""
    starts = []
    for which, template in enumerate(templates.each):
        forms: list[tuple[int, complex, float, float]] = [(template.turns, 0.0, _STIFF, _STIFF)]
        if template.name in ("circle", "square") and template.is_main:
            forms.append((2, -0.4, _PLIANT, _STIFF))
        if template.name == "square" and template.is_main:
            forms.append((2, -0.2j, _STIFF, _PLIANT))
        if template.name == "triangle":
            forms.append((3, 0.0, _PLIANT, _PLIANT))
        for turns, stretch, *stiffness in forms:
            count = max(2, round(14 / turns)) if turns else 1
            count = count if template.is_main else max(2, count * 2 // 3)
            angles = np.arange(count) * 2 * np.pi / max(turns, 1) / count
            starts += [(which, np.exp(1j * angle), stretch, stiffness) for angle in angles]
    return tuple(np.array(each) for each in zip(*starts, strict=True))


def partial_fits(outline: Outline, edges: Any, templates: Templates, noise: float) -> list[Fit]:
    """The few best for an outline of which only some points may be the shape's own."""
    centre, radius, at = whitening(outline.points)[0], _radius(outline), _sampled(outline)
    points, edges = ((outline.points[at] - centre) / radius).astype(np.complex64), edges[at]
    hidden = points[edges != Edge.OWN]
    towards = hidden.sum() / _POINTS
    which, turns, stretch, stiffness = (np.concatenate([each] * 2) for each in _starts(templates))
    # Each starts once as little hidden, and once as much.
    sizes, middles = (
        np.repeat(pair, len(which) // 2) for pair in ((1.08, 1.3), (towards / 3, towards))
    )
    a = turns / sizes / np.sqrt(1 - abs(stretch) ** 2)
    b = stretch * a.conj()
    many = (
        np.broadcast_to(points, (len(which), _POINTS)),
        np.broadcast_to(edges, (len(which), _POINTS)),
    )
    trials = _Trials(
        templates,
        which,
        many[0][:, ::2],
        many[1][:, ::2],
        (a, b, -a * middles - b * middles.conj()),
    )
    stiffness, leeway = stiffness.astype(np.float32), max(3 * noise / radius, 0.03)
    for step in range(6):
        trials.step(0.2 if step < 2 else 2 * leeway, stiffness, stretch)

    def judged() -> tuple[Any, Any]:
        same = np.ones(len(trials.which))
        scores, are_close = trials.judged(radius * same, len(outline.points) * same, noise)
        areas = 1 / np.maximum(abs(trials.a[:, 0]) ** 2 - abs(trials.b[:, 0]) ** 2, 1e-6)
        return scores + 3 * np.maximum(areas - 1.2, 0), are_close & (areas < 5)

    trials.points, trials.edges = many
    trials.keep(rows := judged()[0].argsort()[:24])
    stiffness, stretch = np.minimum(stiffness[rows], 3), stretch[rows]
    for _ in range(4):
        trials.step(leeway, stiffness, stretch)
    scores, are_close = judged()
    return [
        trials.fit(at, centre, radius, scores[at], are_close[at]) for at in scores.argsort()[:12]
    ]
