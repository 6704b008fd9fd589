"""Rows of captions and worlds: making, reading, checking and scoring them."""
