"""Make sure that the browser tests have a Chromium: the one on PATH, the system's package, or Playwright's."""

import os
import shutil
import subprocess
import sys


def installed_chromium():
    """The path of a Chromium on this machine, or None to let Playwright use its own."""
    return next(
        filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "google-chrome"))), None
    )


if __name__ == "__main__" and not installed_chromium():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(
            ["apt-get", "install", "-y", "-qq", "chromium-headless-shell", "fonts-liberation"], check=False
        )
    if not installed_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)
