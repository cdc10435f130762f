"""Fit Explorer: click points and watch models follow the mouse."""

__version__ = "1.0.0"
WORKER_FLAG = "--worker"  # starts this program as a window's worker
# The matrix products are small, and a second BLAS thread stalls them whenever a core is busy.
ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}

TYPE_CHECKING = False  # without importing `typing`, which would slow every start
if TYPE_CHECKING:
    from explorer.notebook import show as show


def __getattr__(name: str) -> object:
    """`show` loads NumPy and the labs, so it is imported only when it is asked for."""
    if name != "show":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from explorer.notebook import show

    return show


def __dir__() -> list[str]:
    return [*globals(), "show"]
