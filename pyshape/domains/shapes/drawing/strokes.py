"""What is painted of an object that is only outlined."""

import numpy as np

from pyshape.domains.shapes.arrays import Floats
from pyshape.domains.shapes.geometry.outlines import unit_points
from pyshape.domains.shapes.values import Shape

_WIDEST = 0.016  # of the frame, which is a pixel of 64
_OF_BREADTH = 0.08


def stroke_points(shape: Shape, width: float, height: float, segments: int) -> Floats:
    """A band just inside the outline, as one polygon in the object's box of side 1."""
    import shapely  # slow to import, and seldom needed

    points = unit_points(shape, segments) * (width, height)
    whole = shapely.Polygon(points, [shape.hole * points] if shape.hole else None)
    inner = whole.buffer(-min(_WIDEST, _OF_BREADTH * min(width, height)), join_style="mitre")
    parts = map(shapely.geometry.polygon.orient, shapely.get_parts(whole.difference(inner)))
    loops = [np.array(ring.coords) for part in parts for ring in (part.exterior, *part.interiors)]
    # Each loop is reached from one corner and left the same way, which paints nothing.
    path = np.vstack([points for loop in loops for points in (loop, loops[0][:1])])
    return np.asarray(path / (width, height))
