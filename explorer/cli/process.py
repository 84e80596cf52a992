"""Settings for a whole process, which the library must leave to its caller."""

import atexit
import gc
import io
import os
import sys

_USUAL_THRESHOLDS = gc.get_threshold()


def prepare() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write files in a legacy code page.
    # Idle OpenBLAS threads would spin on the cores that ours need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # The libraries' objects last to the end, so searching them for garbage is wasted, above all on exit.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


def settle() -> None:
    """For a server or a long job, once its libraries are loaded: garbage is collected as usual from here on."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLDS)
