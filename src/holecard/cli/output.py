"""What commands print, and what they show while they work."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def print_json(**fields: object) -> None:
    print(json.dumps(fields, allow_nan=False))


@contextmanager
def working() -> Iterator[None]:
    """A spinner on standard error, if someone is watching it."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console

    message = "Working. The first run after an install takes a few seconds, to compile."
    with Console(stderr=True).status(message, spinner="line"):
        yield
