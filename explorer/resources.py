"""Where the shipped files and the user's own files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries assets/ and data/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
DATA = _ROOT / "data"


def home_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("LEXIDRIFT_HOME") or platformdirs.user_data_dir("lexidrift", appauthor=False))


def corpora_folder() -> Path:
    """The folder for corpora that Lexidrift builds on the user's behalf."""
    return home_folder() / "corpora"
