"""Changes of a known kind, planted in invented text, and the reader's review of them."""

import json
import random
import shutil

import pytest

import explorer
from explorer.corpus.periods import timeline
from explorer.notebook.store import Notebook
from tests import traps
from tests.naive import topic_lines
from tests.pages import Page, components

TOPICS = {
    name: [name + letter for letter in "abcdefghijklmnop"]
    for name in ("sea", "law", "farm", "coin", "war", "song")
}


def text(year):
    chance, is_later = random.Random(year), year >= 1910

    def sentence(topic, *middle, beside=None):
        words = chance.choices(TOPICS[topic], k=10)
        words[4:6] = chance.choices(TOPICS[beside or topic], k=2)
        return (
            " ".join([*words[:5], *middle, *words[5:]]).capitalize().replace("^u", "U").replace("^p", "P")
            + "."
        )

    lines = []
    for turn in range(16):
        is_new, is_old = is_later and turn % 2, not is_later and turn % 2
        lines += [sentence(topic) for topic in TOPICS for _ in range(3)]
        lines += [
            sentence("law" if is_new else "sea", "gainer"),
            sentence("war" if is_old else "farm", "loser"),
            sentence("war" if is_later else "sea", "mover", beside="song"),
            sentence("war", "^union") if is_later else sentence("coin", "union" if turn % 4 else "^union"),
            sentence("war", "^union"),
            sentence("law", "cold", "front") if is_new else sentence("farm", "cold"),
            sentence("law", "^paris"),
            sentence("law", "president"),
            sentence("law", "presi", "dent") if is_old else sentence("coin", "dent"),
        ]
    return "\n\n".join(lines)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    documents = [
        explorer.Document(str(year), text(year), year, metadata={"author": f"writer{year // 2}"})
        for year in range(1900, 1920)
    ]
    return explorer.build(documents, tmp_path_factory.mktemp("kinds") / "c", language="en", lemmatise=False)


@pytest.fixture(scope="module")
def rows(corpus):
    return explorer.score(corpus, split=1910).rows_by_key("word", named=True, unique=True)


@pytest.mark.parametrize(
    ("word", "kind"),
    [("gainer", "gained"), ("loser", "lost"), ("mover", "subject"), ("cold", "phrase"), ("dent", "spelling")],
)
def test_a_planted_shift_looks_like_what_it_is(corpus, rows, word, kind):
    assert (rows[word]["verdict"], rows[word]["looks_like"]) == ("company changed", kind)
    listed = explorer.score(corpus, split=1910, looks_like=kind)
    assert word in listed["word"] and set(listed["looks_like"]) == {kind}


def test_a_row_says_from_what_to_what(rows):
    earlier, later = (rows["mover"][side].split(", ") for side in ("from_words", "to_words"))
    assert (
        len(earlier) == len(later) == 3
        and set(earlier) < set(TOPICS["sea"])
        and set(later) < set(TOPICS["war"])
    )
    assert rows["cold"]["to_words"].startswith("front, law") and rows["seaa"]["looks_like"] is None


def test_uses_are_judged_as_names_and_not_words(rows, demo):
    assert (rows["union"]["looks_like"], rows["paris"]["reason"]) == ("name", "a name")
    names = explorer.score(demo).filter(reason="a name")["word"]
    assert "mexico" in names and "union" not in names


def test_an_older_spelling_is_called_one(demo, tmp_path):
    corpus = traps.dealt(traps.texts_of(demo)[::2], "An older spelling", tmp_path / "c", seed=7)
    kinds = explorer.score(corpus, show="changed")["looks_like"]
    assert len(kinds) > 10 and (kinds == "spelling").mean() > 0.6


@pytest.mark.slow
def test_a_finding_survives_what_scoring_again_says_it_does(demo):
    table, line = explorer.score(demo, show="changed"), timeline(demo)
    splits = line.splits_around(line.ends())
    before, after = (
        explorer.score(demo, table["word"], split=split)["changed"].fill_null(0) for split in splits
    )
    assert splits[0] < 1902 < splits[1] and 0.2 < table["survives_split"].mean() < 0.9
    assert table["survives_split"].to_list() == (before + after == 2).to_list()
    chosen = explorer.score(demo, ["want"], periods=["1790..1880", "1950.."]).row(0, named=True)
    assert (chosen["survives_split"], chosen["survives_source"]) == (None, True)


def test_a_change_that_one_author_carries_does_not_survive_them(tmp_path):
    def year(number):
        is_odd = number >= 20 and number % 2
        lines = topic_lines(number, "b" if is_odd else "a", 120)
        return explorer.Document(
            str(number),
            "\n".join(lines),
            1900 + number,
            metadata={"author": "odd" if is_odd else str(number)},
        )

    corpus = explorer.build([*map(year, range(40))], tmp_path / "c", tokenised=True, stopwords="none")
    assert explorer.score(corpus, ["moved"], split=1920).select("changed", "survives_source").row(0) == (
        1,
        False,
    )


@pytest.mark.parametrize("is_owner", [True, False])
def test_a_review_is_kept_and_exported_for_its_own_periods(corpus, tmp_path, is_owner):
    corpus, address = (
        explorer.open_corpus(shutil.copytree(corpus.folder, tmp_path / "c")),
        "split=1910&row=mover",
    )
    page, sent = (Page.of_owner if is_owner else Page.of_visitor)(corpus), {}
    page.text("changes", address)
    opened = page.reply("finding", address)
    earlier, later = (
        json.dumps(each["children"]) for each in components(opened) if each["tag"] == "Blockquote"
    )
    assert (
        "sea" in earlier
        and "war" in later
        and "It looks like a new subject. It holds with" in json.dumps(opened)
    )
    entry = page.data("review", address, word="mover", decision="dismissed")["kept"]
    assert entry["id"] in page.data("review", address, word="mover", decision="confirmed")["binned"]
    if is_owner:
        page.data("notebook-add", **entry)
        assert explorer.score(corpus, split=1910, show="dismissed").select("word", "review").rows() == [
            ("mover", "dismissed")
        ]
        assert explorer.score(corpus, split=1909)["review"].count() == 0
    else:
        sent = {"reviews": [entry["content"]]}
        assert Notebook(corpus).reviews() == []
    assert (
        "mover,company changed,dismissed,a new subject,"
        in page.export("changes", "csv", address, **sent).text
    )
    assert "Dismissed: “mover” changed its company" in page.post("notebook-page", entries=[entry]).text
    assert "no longer in the ranking" in page.text("review", address, word="gone", decision="dismissed")
