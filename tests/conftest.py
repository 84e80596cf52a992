import gc
import os

import pytest
from hypothesis import settings

import explorer
from explorer import Document
from tests.encoders import save_model
from tests.naive import TEXTS, topic_lines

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


@pytest.fixture(scope="session")
def topics(pair):
    """Six topics. The word “moved” goes from one to another."""
    bridge = ["a0 bridge", "b0 bridge"] * 9
    return pair(
        [*topic_lines(1, "a"), *bridge, *["gone a2"] * 20, "rare a3"], [*topic_lines(2, "b"), "rare f3"]
    )


@pytest.fixture(scope="session")
def parties(tmp_path_factory):
    """`TEXTS` from 1900 on, by two parties in turn."""
    documents = [
        Document(str(n), "\n".join(lines), year=1900 + n, metadata={"party": ["Whig", "Tory; old"][n % 2]})
        for n, lines in enumerate(TEXTS)
    ]
    return explorer.build(
        documents, tmp_path_factory.mktemp("study"), tokenised=True, min_count=1, stopwords="none"
    )


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """The folder of an encoder that needs no download."""
    return str(save_model(tmp_path_factory.mktemp("models") / "small"))


def pytest_collection_finish():
    """The libraries' objects last to the end, so searching them for garbage is wasted."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Where gensim has no wheel, a test that turns out to need it is skipped."""
    try:
        return (yield)
    except explorer.LexidriftError as error:
        if getattr(error.__cause__, "name", None) == "gensim":
            pytest.skip(str(error))
        raise
