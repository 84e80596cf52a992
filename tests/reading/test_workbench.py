"""Correcting senses, and the shares that follow."""

import base64
import io
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest

import explorer
from explorer import Document, LexidriftError
from explorer.notebook.store import Notebook
from explorer.reading.senses import inference, space
from explorer.reading.senses.agreement import alpha
from explorer.reading.senses.scheme import Scheme
from tests.export.test_agreement import printed
from tests.naive import topic_lines
from tests.notebook.test_keeping import cards, renaming
from tests.pages import Page, components

QUERY = "word=moved"
TWICE = "a1 a2 moved b1 b2 moved b3"


def texts(numbers=range(16)):
    """Topic a gives way to topic b."""
    for number in numbers:
        lines = topic_lines(number, "ab"[number % 4 < number // 8 * 2 + 1], 300)
        yield Document(f"t{number}", "\n".join([*lines, *[TWICE] * (number == 0)]), year=1900 + number)


@pytest.fixture
def bench(tmp_path):
    """The owner's page, its corpus, and the keys of the senses that it named a and b."""
    page = Page.of_owner(corpus := explorer.build([*texts()], tmp_path / "c", tokenised=True))
    keys = {card["label"][0]: card["key"] for card in cards(page)}
    for card in cards(page):
        page.data("edit-senses", QUERY, **renaming(card, card["label"][0]))
    assert keys.keys() == {"a", "b"}
    return page, corpus, keys


def tag(page, sense, *uses, **more):
    return page.data("edit-senses", QUERY, kind="tag", sense=sense, uses=uses, **more)


def offered(page, step, **more):
    return [each["data-use"] for each in components(page.reply(step, QUERY, **more)) if "data-use" in each]


def tag_sample(page, corpus, keys, count):
    truth = dict(explorer.lines(corpus, "moved").select("use", pl.col("text").str.extract("([ab])")).rows())
    for _ in range(count):
        [use] = offered(page, "senses-sample")
        tag(page, keys[truth.get(use, "b")], use, blind=True)


def test_a_word_with_one_sense_gets_one(pair):
    corpus = pair(topic_lines(1, "a"), topic_lines(2, "a"))
    assert explorer.senses(corpus, "moved")["sense"].n_unique() == 1


def test_a_tag_belongs_to_one_use_and_outlasts_a_rebuild(bench):
    page, corpus, keys = bench
    first = explorer.lines(corpus, "moved").filter(text=TWICE)["use"][0]
    tag(page, keys["b"], first)
    tag(page, keys["a"], first[:-1] + "2")
    corpus = explorer.build([*texts([20, 3, 0, 9])], corpus.folder, tokenised=True)
    tagged = explorer.tags(corpus, "moved").drop_nulls("sense").sort("use")
    assert tagged.select("left", "sense", "tagged_by").rows() == [
        ("a1 a2 ", "b", "reader"),
        ("a1 a2 moved b1 b2 ", "a", "reader"),
    ]
    assert set(explorer.lines(corpus, "moved").filter(pl.col("text") != TWICE)["tagged_by"]) == {"model"}
    lines = explorer.lines(corpus, "moved", sense="a")
    assert lines.filter(text=TWICE).select("use", "tagged_by").rows() == [(first[:-1] + "2", "reader")]


def test_a_few_tags_move_the_untagged_and_can_be_undone(bench):
    page, corpus, keys = bench
    before, lines = Notebook(corpus).scheme("moved"), explorer.lines(corpus, "moved", sense="a")
    undoings = [page.data("edit-senses", QUERY, kind="describe", name="mine")["undoing"]]
    undoings.append(tag(page, cards(page)[-1]["key"], *lines["use"][:8])["undoing"])
    assert len(explorer.lines(corpus, "moved", sense="mine")) > 0.8 * len(lines)
    assert not {*offered(page, "senses-tagging")} & {*lines["use"][:8]}
    undoings.append(page.data("edit-senses", QUERY, kind="split", sense=keys["b"])["undoing"])
    assert len(cards(page)) == 4
    assert "cannot be undone" in page.reply("edit-senses", QUERY, kind="undo", undoing=undoings[0])["failure"]
    for undoing in reversed(undoings):
        page.data("edit-senses", QUERY, kind="undo", undoing=undoing)
    assert Notebook(corpus).scheme("moved") == before


def test_uses_beyond_the_pool_follow_it(tmp_path, monkeypatch):
    monkeypatch.setattr(space, "POOL", 40)
    monkeypatch.setattr(space, "_LEAST_A_SLICE", 1)
    lines = explorer.lines(explorer.build([*texts(range(1, 16))], tmp_path / "c", tokenised=True), "moved")
    assert (
        len(lines) > 200 and (lines["sense"].str.head(1) == lines["text"].str.extract("([ab])")).mean() > 0.97
    )


def test_a_sense_is_a_target_that_follows_the_tags(bench):
    page, corpus, _ = bench
    assert explorer.lines(corpus, "moved@a").equals(explorer.lines(corpus, "moved", sense="a"))
    assert {word[0] for word in explorer.neighbours(corpus, "moved@b", min_pair_count=5)["word"]} == {"b"}
    assert (
        len(explorer.history(corpus, "moved@b")) == 16
        and len(explorer.differences(corpus, ["moved@a", "moved@b"])) > 4
    )
    count = len(explorer.lines(corpus, "moved@b"))
    tag(page, "cannot tell", explorer.lines(corpus, "moved@b")["use"][-1])
    assert f"{count - 1} sentences" in page.text("lines", "word=moved%40b")
    assert "There is no sense “b”" in Page.of_visitor(corpus).text("lines", "word=moved%40b")


def test_shares_are_a_guess_until_a_sample_is_tagged_and_hold_when_the_model_is_wrong(bench):
    page, corpus, keys = bench
    guessed = explorer.senses(corpus, "moved").filter(sense="b")
    assert guessed["basis"].to_list() == ["guess"] * 2 and not guessed["low"].count()
    assert "1900" not in page.text("senses-sample", QUERY)
    # The reader's b is the model's a.
    tag_sample(page, corpus, {"a": keys["b"], "b": keys["a"]}, 50)
    found = explorer.senses(corpus, "moved").filter(sense="a")
    assert found["basis"].to_list() == ["sample"] * 2 and found["tagged"].to_list() == [25, 25]
    assert (found["low"] < guessed["share"]).all() and (guessed["share"] < found["high"]).all()

    figure, methods = (page.export("senses-shares", kind, QUERY).data for kind in ("svg", "methods"))
    colours = {
        each.get(paint) for each in ElementTree.fromstring(figure).iter() for paint in ("fill", "stroke")
    }
    assert colours == {None, "none", "#000", "#fff"} and b"25 from 1900" in methods
    for kind, file in {
        "svg": figure,
        "methods": methods,
        "csv": page.export("senses-shares", "csv", QUERY).data,
    }.items():
        assert (
            printed(page.data("export", QUERY, what="senses-shares", format=kind, command=True)["command"])
            == file
        )


def test_with_no_model_the_interval_is_wilsons():
    truth = (np.arange(400) < 120)[:, None] * 1.0
    found = inference.estimate(np.zeros((900, 1)), truth, np.arange(900), 5_000)
    wilson = binomtest(120, 400).proportion_ci(method="wilson")
    assert (found.share[0], found.low[0], found.high[0]) == pytest.approx(
        (0.3, wilson.low, wilson.high), abs=1e-3
    )
    assert found.more == pytest.approx(3 * 400, rel=0.6)


@pytest.mark.parametrize("skill", [0, 0.9])
def test_intervals_cover_where_documents_differ(skill):
    random, held, widths = np.random.default_rng(0), [], []
    for _ in range(400):
        sources = random.integers(30, size=300)
        truth = np.eye(2)[1 * (random.random(300) < random.beta(1.2, 2.8, 30)[sources])]
        predicted = np.where(random.random((300, 1)) < skill, truth, np.eye(2)[random.integers(2, size=300)])
        found, alone = (inference.estimate(each, truth[:40], sources, 300) for each in (predicted, 0 * truth))
        held.append(found.low[1] <= 0.3 <= found.high[1])
        widths.append([each.high[1] - each.low[1] for each in (found, alone)])
    ratio = np.divide(*np.mean(widths, axis=0))
    assert 0.9 <= np.mean(held) <= 0.985 and (ratio < 0.85 if skill else 0.97 < ratio < 1.01)


def test_alpha_on_krippendorffs_own_example():
    """Computing Krippendorff's Alpha-Reliability (2011), example C: four observers, with gaps."""
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    assert alpha(units) == pytest.approx(0.743, abs=5e-4) and alpha(["aa", "aa"]) is None


def test_a_second_reader_tags_the_same_sample_on_a_published_site(bench):
    page, corpus, keys = bench
    tag_sample(page, corpus, keys, 20)
    sheet = page.export("tags", "csv", QUERY, blind=True).data
    assert (
        pl.read_csv(sheet)["sense"].null_count() == 20 and b"1900" not in sheet.partition(b"fingerprint")[0]
    )

    def upload(data):
        return {"kind": "load", "file": ["tags.csv", f"data:,{base64.b64encode(data).decode()}"]}

    visitor, mine = (
        Page.of_visitor(corpus),
        dict(explorer.tags(corpus, "moved").select("use", "sense").rows()),
    )
    schemes = {"moved": visitor.data("edit-senses", QUERY, **upload(sheet))["scheme"]}
    theirs = {sense["name"]: sense["key"] for sense in schemes["moved"]["senses"]}
    for number in range(20):
        [use] = offered(visitor, "senses-sample", schemes=schemes)
        sense = mine[use] if number else {"a": "b", "b": "a"}[mine[use]]
        schemes = {"moved": tag(visitor, theirs[sense], use, blind=True, schemes=schemes)["scheme"]}
    page.data(
        "edit-senses", QUERY, name="B", **upload(visitor.export("tags", "csv", QUERY, schemes=schemes).data)
    )
    shown = page.text("senses-shares", QUERY)
    assert "They agreed on 19 of 20 uses (Krippendorff's α = 0." in shown and shown.count("You: ") == 1


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_tags_go_to_a_spreadsheet_and_come_back(bench, tmp_path, kind):
    page, corpus, keys = bench
    tag_sample(page, corpus, keys, 3)
    (path := tmp_path / f"tags.{kind}").write_bytes(page.export("tags", kind, QUERY).data)
    before = explorer.tags(corpus, "moved")
    Notebook(corpus).change_scheme("moved", lambda scheme: Scheme(scheme.senses))
    explorer.set_tags(corpus, "moved", path)
    assert explorer.tags(corpus, "moved").equals(before)
    with pytest.raises(LexidriftError, match="“z”, which is not in its column"):
        explorer.set_tags(corpus, "moved", before.with_columns(sense=pl.lit("z")))


def test_uses_in_the_dwug_layout_build_again(bench, tmp_path):
    page, corpus, _ = bench
    (path := tmp_path / "uses.csv").write_bytes(data := page.export("tags", "dwug", QUERY).data)
    table = pl.read_csv(io.BytesIO(data), separator="\t", quote_char=None)
    spans = (slice(*map(int, span.split(":"))) for span in table["indexes_target_token"])
    assert {text[span] for text, span in zip(table["context"], spans, strict=True)} == {"moved"}
    assert (
        len(table)
        == explorer.lines(corpus, "moved")["text"].str.count_matches("moved").sum()
        == table["identifier"].n_unique()
    )
    assert explorer.build(path, tmp_path / "again").manifest.groups == ["1", "2"]
