"""Crosses and stars come in more proportions than templates do, and are told by their corners."""

import cv2
import numpy as np

from pyshape.domains.shapes.reading.outlines import Outline

_CROSS = [True, True, False] * 4  # whether each corner points outwards


def named_by_corners(outline: Outline) -> tuple[str, float] | None:
    """Its name, and its turn in radians."""
    tolerance = 1 + 0.03 * outline.area**0.5
    x, y = cv2.approxPolyDP(outline.polygon, tolerance, closed=True)[:, 0].T
    corners = x + 1j * y
    edges = np.roll(corners, -1) - corners
    bends = np.angle(edges * np.roll(edges, 1).conj())
    is_outer = bends * bends.sum() > 0
    is_square = (abs(abs(bends) - np.pi / 2) < 0.35).all()
    if is_square and any(np.roll(is_outer, shift).tolist() == _CROSS for shift in range(3)):
        return "cross", float(np.angle((edges**4).sum()) / 4)
    if len(corners) < 8 or (is_outer == np.roll(is_outer, 1)).any():
        return None
    reach = abs(corners - corners.mean())
    tips, notches = reach[is_outer], reach[~is_outer]
    is_star = tips.min() > max(0.7 * tips.max(), 1.25 * notches.max())
    return ("star", 0.0) if is_star else None
