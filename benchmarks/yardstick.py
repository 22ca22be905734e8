"""Building and running yardstick.c, the baseline that speeds are given against."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def yardstick() -> Iterator:
    """A function that runs the yardstick and gives its rounds per second."""
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder) / "yardstick", Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program, "-lm"], check=True)
        yield lambda: json.loads(subprocess.check_output([program, "10000000"]))[
            "rounds_per_second"
        ]
