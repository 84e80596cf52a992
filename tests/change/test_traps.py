"""Verdicts on real text with a known answer, at a smaller size than the accuracy benchmark's."""

import string

import numpy as np
import pytest

import explorer
from explorer.corpus.sources import suggested_voice
from explorer.reading.evidence import thin_support
from tests import traps
from tests.pages import Page


@pytest.fixture(scope="module")
def texts(demo):
    return traps.texts_of(demo)[::3]


@pytest.mark.parametrize(
    "trap", [name for name in traps.TRAPS if name not in ("Nothing else", "An older spelling")]
)
def test_spoilt_text_in_which_nothing_changed_shows_next_to_no_change(texts, trap, tmp_path):
    scored, significant, changed = traps.false_findings(traps.dealt(texts, trap, tmp_path / "c", seed=7))
    assert scored > 50 and significant <= scored / 100 and changed <= 3


def test_four_long_texts_against_four_show_next_to_no_change(texts, tmp_path):
    corpus = traps.dealt(traps.joined(texts, 8), "Nothing else", tmp_path / "c", seed=7)
    scored, significant, changed = traps.false_findings(corpus)
    assert scored > 1000 and significant <= scored / 100 and changed <= 3
    # The papers' rule flags many of the same words, and says that it was used.
    words = explorer.score(corpus, show="scored")["word"].sort()[::40]
    safe, published = (explorer.score(corpus, words, method="path", rule=rule) for rule in (None, "mean"))
    assert safe["changed"].sum() == 0 and published["changed"].mean() > 0.2
    assert (safe["rule"][0], published["rule"][0]) == ("test", "mean")


def test_one_more_document_makes_no_cliff(demo):
    counts = [
        explorer.score(demo, periods=[f"{first}..1912", "1970..2026"])["changed"].sum()
        for first in (1906, 1905)
    ]
    assert min(counts) > 50 and max(counts) < 1.5 * min(counts)


def test_words_that_were_replaced_are_found_in_twelve_documents_a_period(demo, tmp_path):
    assert traps.planted(demo, tmp_path / "c", 0, 12, 1, 12, (1500, 9000))["changed"].sum() >= 10


def test_intervals_cover_the_truth_about_as_often_as_stated(demo):
    held = np.concatenate([traps.covered(demo, 7, 100, share, 80) for share in (0.2, 0.4, 0.8)])
    assert 0.9 <= held.mean() <= 0.98


def test_two_texts_are_said_to_differ_and_not_to_change(demo):
    words = explorer.score(demo, periods=["1910..1911", "1970..2026"], show="scored")
    assert set(words["verdict"]) == {"these texts differ", "no clear difference"}


def test_one_voice_is_named_and_cannot_speak_for_a_period(demo):
    assert suggested_voice(demo) == "president"
    row = explorer.score(demo, ["implement"]).row(0, named=True)
    carter = len(explorer.lines(demo, "implement", within="president=Jimmy Carter", fold=True))
    assert row["leans_on"] == f"Jimmy Carter ({carter} of {row['later_sentences']} uses in 1902–2026)"
    assert thin_support(demo, demo.postings[demo.vocabulary.require("implement")], None).startswith(
        "Leans on Jimmy"
    )
    late = ["1790..1900", "1977..2026"]
    by_text, by_voice = (
        explorer.score(demo, periods=late, voice=voice, names=True) for voice in (None, "President")
    )
    lost = by_voice.join(by_text.drop_nulls("score"), "word", "semi")
    assert lost["reason"].str.starts_with("in only 1 source of").sum() > 0
    with pytest.raises(explorer.LexidriftError, match="The fields are: president, party"):
        explorer.score(demo, voice="author")


@pytest.mark.parametrize("word", ["intelligence", "time", "railroad"])
@pytest.mark.parametrize("settings", [{}, {"split": 1950, "voice": "president"}])
def test_every_view_gives_a_word_the_same_verdict(demo, word, settings):
    row = explorer.score(demo, **settings).filter(word=word).row(0, named=True)
    address, page = (
        "&".join(f"{key}={value}" for key, value in {"word": word, **settings}.items()),
        Page.of_visitor(demo),
    )
    for panel in ("standing", "history", "senses"):
        said = {"company changed": "changed its", "no clear change": "shows no clear change of"}[
            row["verdict"]
        ]
        assert f" {said} company from 1790–" in page.text(panel, address)
    assert f"Distance {row['estimate']:.2f} (95% interval {row['low']:.2f} to" in page.text(
        "standing", address
    )
    if not row["changed"]:
        assert explorer.history(demo, word, **settings)["turning_point"][0] is None
        assert explorer.senses(demo, word, **settings)["change"].count() == 0


def test_a_word_that_misreadings_feed_gets_no_verdict_but_a_lookalike_in_clean_text_does(tmp_path):
    def corpus(name, letters):
        misread = [f"fo{letter} the good of all" for letter in letters] * 40
        texts = (["for the good of all"] * 400 + misread, ["our foe attacked us"] * 40 + ["for all"] * 400)
        documents = [
            explorer.Document(str(side), "\n".join(lines), 1900 + side) for side, lines in enumerate(texts)
        ]
        return explorer.score(
            explorer.build(documents, tmp_path / name, tokenised=True, stopwords="none"), ["foe"]
        )

    assert corpus("clean", "e")["changed"].to_list() == [1]
    assert corpus("poor", string.ascii_lowercase)["reason"].to_list() == ["often a misreading in 1900"]
