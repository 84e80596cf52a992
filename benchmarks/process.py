"""The time and peak memory of a whole process. Linux and macOS only."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
LEXIDRIFT = (sys.executable, ROOT / "app.py")
# A child's peak starts at its parent's size, so a small process stands between, and reports the peak.
_LAUNCH = """import os, sys
_, status, usage = os.wait4(os.spawnvp(os.P_NOWAIT, sys.argv[2], sys.argv[2:]), 0)
open(sys.argv[1], "w").write(str(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)))
sys.exit(bool(status))"""


@dataclass(frozen=True)
class Run:
    seconds: float
    #: Resident bytes, mapped files included.
    peak: int
    #: The start of what it printed.
    output: str
    #: Why it did not finish, if it did not.
    stopped: str | None

    def __str__(self):
        figures = f"{self.seconds:,.{2 if self.seconds < 10 else 1}f} s, {self.peak / 1e9:.1f} GB"
        return f"{self.stopped} at {figures}" if self.stopped else figures


def run(*command, patience=None):
    """A process that outlasts its `patience`, or takes most of the machine's memory, is stopped."""
    with tempfile.TemporaryDirectory() as folder:
        peak, output, errors = (Path(folder, name) for name in ("peak", "output", "errors"))
        start, stopped, ended = time.perf_counter(), [], threading.Event()
        with output.open("wb") as out, errors.open("wb") as error:
            arguments = [sys.executable, "-S", "-c", _LAUNCH, peak, *map(str, command)]
            launcher = subprocess.Popen(arguments, stdout=out, stderr=error, cwd=ROOT)

        def watch():
            while not ended.wait(0.25) and not stopped:
                late = patience and time.perf_counter() - start > patience
                if late or psutil.virtual_memory().available < 0.06 * psutil.virtual_memory().total:
                    stopped.append("stopped" if late else "out of memory")
                    for child in psutil.Process(launcher.pid).children():
                        child.kill()

        threading.Thread(target=watch, daemon=True).start()
        failed, seconds = launcher.wait(), time.perf_counter() - start
        ended.set()
        if failed and not stopped:
            stopped.append(f"failed ({' '.join(errors.read_text(errors='replace').split())[-120:]})")
        with output.open(errors="replace") as printed:
            return Run(seconds, int(peak.read_text()), printed.read(1000), next(iter(stopped), None))


def median(*command, before=lambda: None, **options):
    """The middle one of three runs, unless the first is long enough to be steady."""
    runs = []
    while not runs or (len(runs) < 3 and runs[0].seconds < 15 and not runs[0].stopped):
        before()
        os.sync()  # What the last process wrote must not slow this one.
        runs.append(run(*command, **options))
    return sorted(runs, key=lambda each: each.seconds)[len(runs) // 2]
