"""Photographs, by the boxes that a detector or an annotator drew in them.

pyshape eval examples/detections/park.json "a brown dog next to a bench" --explain
"""
