"""Running the command and Python as other processes, and writing their input."""

import os
import subprocess
import sys

import pytest

from tests.browser.driver import ROOT


def run(*arguments, **environment):
    command = [sys.executable, ROOT / "app.py", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | environment, check=False
    )


def python(script, *arguments):
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=False
    )


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
