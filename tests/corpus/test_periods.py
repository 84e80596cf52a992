"""Periods and groups."""

import pytest

import explorer
from explorer import LexidriftError
from explorer.corpus.periods import timeline


@pytest.mark.parametrize(
    ("periods", "message"),
    [
        (["1900..1901", "1901.."], "share documents"),
        (["1700", "1900"], "No document"),
        (["party=Green", "1900"], "Whig"),
        (["x", "1900"], "fields are: party"),
    ],
)
def test_periods_that_cannot_be_compared_are_refused(parties, periods, message):
    with pytest.raises(LexidriftError, match=message):
        explorer.graph(parties, "w3", periods=periods)


def test_a_series_covers_the_corpus_in_about_equal_parts(demo):
    tokens = [period.tokens for period in timeline(demo).periods(explorer.series(demo, 5))]
    assert sum(tokens) == demo.manifest.tokens and max(tokens) < 1.15 * min(tokens)


def test_the_default_split_balances_the_tokens(demo):
    years, tokens = demo.documents["year"].to_numpy(), demo.document_tokens
    imbalance = {year: abs(tokens[years < year].sum() - tokens[years >= year].sum()) for year in set(years)}
    earlier, later = timeline(demo).periods()
    assert later.label.startswith(f"{min(imbalance, key=imbalance.get)}–")
    assert earlier.tokens + later.tokens == demo.manifest.tokens


def test_a_union_counts_shared_documents_once(demo):
    assert timeline(demo).described("..1900|1800..1850").tokens == timeline(demo).described("..1900").tokens
