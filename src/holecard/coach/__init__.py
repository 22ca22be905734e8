"""Hints, grades, records, reviews and drills, as values for a front end to draw."""
