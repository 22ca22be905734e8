"""Exact odds, by enumeration."""
