"""DWUG tables, whose rows each mark one use of a word."""

import pytest

import explorer

HEADING = "lemma\tdate\tgrouping\tcontext\tindexes_target_token\n"


def built(tmp_path, *rows):
    (tmp_path / "uses.csv").write_text(HEADING + "\n".join(rows), encoding="utf-8")
    return explorer.build(tmp_path / "uses.csv", tmp_path / "c", language="en")


def test_the_marked_use_is_counted_as_its_lemma_and_quotes_are_text(tmp_path):
    corpus = built(
        tmp_path,
        'plane\t1820\t1\t"The playne was level.\t5:11',
        "plane\t1990\t2\tTwo planes landed, he said.\t4:10",
        "plane\t1991\t2\tA playne text and an aero-plane.\t21:31",
    )
    assert explorer.lines(corpus, "plane")["text"].str.head(8).to_list() == [
        '"The pla',
        "Two plan",
        "A playne",
    ]
    assert [len(explorer.lines(corpus, query)) for query in ("{playne}", "playne")] == [1, 2]


def test_a_mark_outside_the_text_is_named(tmp_path):
    with pytest.raises(explorer.LexidriftError, match=r"marks no word.*90:95"):
        built(tmp_path, "plane\t1820\t1\tThe plane was level.\t4:9", "plane\t1990\t2\tA plane.\t90:95")


def test_the_groupings_are_the_periods_even_without_dates(tmp_path):
    corpus = built(tmp_path, "plane\t\t2\tA plane landed.\t2:7", "plane\t\t1\tThe plane was level.\t4:9")
    assert corpus.manifest.groups == ["1", "2"]


def test_capital_headings_and_blank_lines_change_nothing(tmp_path):
    rows = "plane\t1820\t1\tThe playne was wide and level.\t4:10\n\n" * 9
    (tmp_path / "uses.tsv").write_text(HEADING.upper() + rows)
    corpus = explorer.build(tmp_path / "uses.tsv", tmp_path / "c", language="en")
    assert (corpus.manifest.groups, len(explorer.lines(corpus, "plane"))) == (["1"], 9)
