"""The environment variables that every bot gets."""

import os

# Each of these libraries would start a thread for every core, and reserve memory for each.
ONE_THREAD = dict.fromkeys(
    [
        "BLIS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "NUMBA_NUM_THREADS",
        "NUMEXPR_NUM_THREADS",
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
    ],
    "1",
)
REPEATABLE = {"PYTHONHASHSEED": "0"}
_SECRETS = {"ARENA_PASSWORD"}


def bot_environment() -> dict[str, str]:
    """Return our environment without its secrets, and with thread pools of one by default."""
    ours = {name: value for name, value in os.environ.items() if name not in _SECRETS}
    # OpenBLAS and MKL fall back on OpenMP's variable, so a user who sets that means them too.
    threads = dict.fromkeys(ONE_THREAD, ours.get("OMP_NUM_THREADS", "1").partition(",")[0])
    return threads | ours | REPEATABLE
