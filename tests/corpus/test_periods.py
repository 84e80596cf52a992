"""Periods and groups."""

import random
from urllib.parse import urlencode

import pytest

import explorer
from explorer import Document, LexidriftError
from explorer.corpus.filters import Choice, group_description
from explorer.corpus.periods import timeline, together
from explorer.web.shared.periods import group_choices
from tests.pages import Page


@pytest.mark.parametrize(
    ("periods", "message"),
    [
        (["1900..1901", "1901.."], "share documents"),
        (["1700", "1900"], "No document"),
        (["party=Green", "1900"], "Whig"),
        (['party="Whig|Green";1900', "1901"], "has “Whig\\|Green” as"),
        (["party=Whig|party=Green|1900", "1901"], "has “Green” as"),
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


def with_metadata(folder, rows):
    """Two documents for each row: an even one from 1900, and an odd one from 1901."""
    documents = [
        Document(f"{n}-{year}", f"war peace w{n} y{year}", year=year, metadata=row)
        for n, row in enumerate(rows)
        for year in (1900, 1901)
    ]
    return explorer.build(documents, folder, tokenised=True, min_count=1, stopwords="none")


def members(corpus, description):
    names = corpus.documents["name"].filter(timeline(corpus).described(description).documents)
    return set(names)


def named(rows, years=(1900, 1901)):
    return {f"{row}-{year}" for row in rows for year in years}


SHELVES = ["a", "a|1900", "x", "x;1900", "a|b=c", " a ", '"a"', "Smith, John", 'say "x"|', "Up", "UP"]


@pytest.fixture(scope="module")
def shelves(tmp_path_factory):
    return with_metadata(tmp_path_factory.mktemp("shelves"), [{"shelf": value} for value in SHELVES])


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        *((f"shelf={value}", named([row])) for row, value in enumerate(SHELVES)),
        ("SHELF= X ", named([2])),
        ("shelf=up", named([9, 10])),
        ("shelf=x;1901", named([2], [1901])),
        ("shelf=x;1900;1901", named([3], [1901])),
        ('shelf="x";1900', named([2], [1900])),
        ('shelf="say ""x""|"', named([8])),
        ('"shelf"="a"', named([0])),
        ("shelf=a|b=c|shelf=a|1900;1901", named([4]) | named([1], [1901])),
        ("shelf=x|1900", named([2]) | named(range(len(SHELVES)), [1900])),
    ],
)
def test_a_value_is_taken_as_typed_or_else_from_its_quotes(shelves, description, expected):
    assert members(shelves, description) == expected


def test_only_a_group_that_could_be_misread_is_quoted(parties, shelves):
    assert set(group_choices(parties)) == {"party=Whig", "party=Tory; old"}
    assert group_description(shelves, "shelf", "a|1900") == 'shelf="a|1900"'


def test_the_dialog_and_the_who_menu_open_every_group(shelves):
    page = Page.of_owner(shelves)
    for group, label in group_choices(shelves).items():
        row = SHELVES.index(label.removeprefix("shelf: "))
        choices = [{"group": group, "years": [year, year]} for year in (1900, 1901)]
        periods = page.data("periods", choices=choices)["periods"]
        assert [members(shelves, each) for each in periods] == [named([row], [1900]), named([row], [1901])]
        scene = page.data("scene", urlencode({"word": "war", "period": periods}, doseq=True))
        assert [each["choice"] for each in scene["periods"]] == choices
        lines = page.text("lines", urlencode({"word": "war", "within": group}))
        assert "2 sentences" in lines and f" w{row} " in lines


@pytest.mark.parametrize("seed", range(12))
def test_any_group_keeps_its_documents_with_years_and_beside_others(tmp_path, seed):
    chance = random.Random(seed)
    pieces = [*'aAb|;="", ', "1900", "..", "|1900", ";1900..1900", "|a=a", '"a"', "İ", "\n"]

    def texts(count):
        """Many are made of earlier ones, since those are what a description could be mistaken for."""
        made = ["a"]
        while len(made) < count:
            old, piece = chance.choice(made), chance.choice(pieces)
            made.append(chance.choice([old + piece, old + piece, piece + old, f'"{old}"', piece, ""]))
        return made

    fields, values = list(dict.fromkeys(filter(None, texts(4)))), texts(14)
    rows = [{field: chance.choice(values) for field in fields} for _ in range(14)]
    corpus = with_metadata(tmp_path / "c", rows)
    line, found = timeline(corpus), []
    for field, value in dict.fromkeys(item for row in rows for item in row.items()):
        group = group_description(corpus, field, value)
        own = [n for n, row in enumerate(rows) if row[field] == value]
        for span, years in ((None, (1900, 1901)), ((1900, 1900), [1900]), ((1901, None), [1901])):
            choice = Choice(group, span)
            period = line.described(str(choice))
            assert members(corpus, str(choice)) == named(own, years)
            assert Choice.read(period.description) == choice
            found.append((period, named(own, years)))
    found.append((line.described("1900"), named(range(len(rows)), [1900])))
    for _ in range(60):
        periods, expected = zip(*chance.sample(found, 3), strict=True)
        assert members(corpus, together(periods).description) == set().union(*expected)


def test_typed_periods_stay_apart_when_joined(shelves):
    periods = [timeline(shelves).described(each) for each in ("shelf=a", "1900")]
    assert members(shelves, together(periods).description) == named([0]) | named(range(len(SHELVES)), [1900])
