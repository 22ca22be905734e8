"""Compiling with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])
_njit: Any = numba.njit


def compiled(kernel: F) -> F:
    """Compile on first use, and keep the result on disk if there is anywhere to keep it.

    Numba's cache notices changes only in a kernel's own file, and freezes globals. So a kernel
    calls only kernels in its file, and takes any other module's tables as arguments.
    """
    options = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract"}}
    try:
        return cast(F, _njit(cache=True, **options)(kernel))
    except RuntimeError:  # no writable cache folder
        return cast(F, _njit(**options)(kernel))
