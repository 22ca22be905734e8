"""Whole numbers as people give them to a command."""

import re
from decimal import Decimal

from holecard.engine.errors import InputError, quoted

_NUMBER = r"\$?(\d{1,3}(?:[,_ ]\d{3})+|\d+(?:\.\d+)?(?:e\+?\d{1,2})?) ?([kmb]?)"
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def number(text: str, flag: str, example: str, least: int = 1, most: int = 2**64) -> int:
    """A whole number written as 1000000, 1,000,000, 1e6 or 1M."""
    match = re.fullmatch(_NUMBER, text.strip().lower()) if len(text) < 28 else None
    if match and not re.fullmatch(r"\$?\d+\.\d{3}", match[0]):  # 1.000 could be 1 or 1,000
        value = Decimal(re.sub("[,_ ]", "", match[1])) * _SCALES[match[2]]
        if least <= value <= most and value == int(value):
            return int(value)
    limits = f"from {least} to {most:,}" if most < 2**64 else f"of {least} or more, up to 19 digits"
    raise InputError(
        f"{flag} takes a whole number {limits}, not {quoted(text)}. Example: {flag} {example}"
    )


def read_seed(text: str | None) -> int | None:
    return None if text is None else number(text, "--seed", "7", least=0)
