import os

import pytest
from hypothesis import settings

import explorer

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
# For a longer search: pytest tests/test_fuzz.py --hypothesis-profile=long
settings.register_profile("long", derandomize=False, deadline=None, max_examples=1_500, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps the tests, and the programs that they start, out of the user's data folder."""
    folder = tmp_path_factory.mktemp("home")
    os.environ["LEXIDRIFT_HOME"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def demo(home):
    return explorer.open_corpus("demo")


@pytest.fixture(scope="session")
def pair(tmp_path_factory):
    """Builds a corpus from lists of tokenised lines, one list a period, with every word kept."""

    def build(*periods, **options):
        documents = [
            explorer.Document(f"text{number}", "\n".join(lines), group=f"period{number}")
            for number, lines in enumerate(periods, 1)
        ]
        options = {"tokenised": True, "min_count": 1, "stopwords": "none"} | options
        return explorer.build(documents, tmp_path_factory.mktemp("corpus"), **options)

    return build
