"""pyshape beside ShapeWorld. See docs/benchmarks.md."""
