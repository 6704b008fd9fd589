"""A local page on which to see the semantics. All truth comes from the Python API."""
