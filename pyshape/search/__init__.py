"""Searches over worlds, on the same semantics.lp that evaluates them."""
