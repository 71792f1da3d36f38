"""The decorators that mark a function for Numba, and the arrays that such functions take.

Compiled code allocates nothing: Python makes every array, and keeps it alive during the call. So
Numba's reference counting is turned off, which would otherwise take most of a play-out's time.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.int8]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile `function` for other compiled functions to call. Python cannot call it."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **_SHARED))


def inlined(function: Function) -> Function:
    """Like `compiled`, for a function so small that a call would cost more than its body."""
    options = _SHARED | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(function, **options))


def entry_point(function: Callable[..., Any], *, cache: bool) -> Any:
    """Return a dispatcher for `function` that Python can call, and that releases the GIL."""
    return numba.njit(function, cache=cache, nogil=True, **_SHARED)
