"""Whatever happens to the corpus and the tabs, the user's work is found again."""

import json
import random
import shutil

import pytest

import explorer
from explorer import Document
from explorer.corpus.identities import locate, sentence_identity
from explorer.notebook.store import Notebook
from tests.naive import topic_lines
from tests.pages import Page, arguments_of


def speech(number):
    """“moved” has two senses, and each speech says one thing twice."""
    lines = ["moved a1 a2", *topic_lines(number, "ab"[number % 2], 300), "moved a1 a2"]
    return Document(f"speech {number}", "\n".join(lines), year=1900 + number)


def build(folder, numbers):
    return explorer.build([*map(speech, numbers)], folder, tokenised=True)


def named_lines(corpus, name):
    return set(explorer.lines(corpus, "moved", sense=name).select("year", "text").rows())


def cards(page, query="word=moved"):
    return [card for card in arguments_of(page.reply("senses", query), "editSense") if card]


def renaming(card, name, **more):
    return {"kind": "describe", "sense": card["key"], "was": card["name"], "name": name, **more}


class Tab:
    """It acts on what it last drew, however stale that is."""

    def __init__(self, page, name):
        self.page, self.name, self.keystrokes = page, name, 0

    def draw(self, corpus, generator):
        self.entries = self.page.data("notebook-entries")
        number = generator.randrange(3)
        self.star = arguments_of(self.page.reply("lines", f"word=moved&page={number}"), "star")[number]
        self.line = explorer.lines(corpus, "moved").select("year", "text").row(26 * number)
        self.query = generator.choice(["word=moved", "word=moved&senses=2", "word=moved&senses=4"])
        self.card = generator.choice(cards(self.page, self.query))
        self.use = explorer.lines(corpus, "moved")["use"][26 * number]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_every_text_is_found_after_any_run_of_edits_rebuilds_and_two_tabs(tmp_path, seed):
    generator, numbers = random.Random(seed), [5, 6, 7, 8]
    corpus = build(tmp_path / "c", numbers)
    client = Page.of_owner(corpus).client
    tabs, stars, texts, names = [Tab(Page(client), name) for name in "AB"], {}, set(), {}
    tags = {}
    for tab in tabs:
        tab.draw(corpus, generator)

    for step in range(45):
        tab = generator.choice(tabs)
        action = generator.choice(
            ["star", "note", "note", "name", "bin", "draw", "draw", "add", "stop"]
            if tab.entries
            else ["star", "draw"]
        )
        if action == "star":
            entry = tab.page.data("keep-sentence", **tab.star)
            tab.page.data("notebook-add", **entry)
            stars[entry["id"]] = tab.line
        elif action == "note":
            entry = generator.choice(tab.entries)
            entry["note"] += f"<{step}>"
            entry["id"], entry["revision"] = tab.page.data(
                "notebook-write",
                id=entry["id"],
                note=entry["note"],
                revision=entry["revision"],
                writer=tab.name,
                keystroke=step,
            )
            texts.add(f"<{step}>")
        elif action == "bin":
            tab.page.data(
                "notebook-delete", id=generator.choice(tab.entries)["id"], deleted=generator.random() < 0.7
            )
        elif action == "name":
            # A stale card is refused, and the dialog then keeps what was typed.
            if "failure" not in tab.page.reply(
                "edit-senses", tab.query, **renaming(tab.card, f"name {step}")
            ):
                names[tab.card["key"]] = f"name {step}"
            if "failure" not in tab.page.reply(
                "edit-senses", tab.query, kind="tag", sense=tab.card["key"], uses=[tab.use]
            ):
                tags[tab.line] = tab.card["key"]
        elif action == "add":
            numbers.insert(
                generator.randrange(len(numbers)), generator.choice(sorted({*range(40)} - {*numbers}))
            )
            corpus = build(corpus.folder, numbers)
        elif action == "stop":
            corpus = explorer.set_stopwords(corpus, generator.sample(["a1", "a5", "b2", "b7", "c1"], 2))
        else:
            tab.draw(corpus, generator)

    entries = {entry.id: entry for entry in Notebook(corpus).entries()}
    assert stars and texts and all(any(text in entry.note for entry in entries.values()) for text in texts)
    for name, line in stars.items():
        sentence = locate(corpus, entries[name].content.identity)
        assert (
            corpus.documents["year"][int(corpus.sentence_documents[sentence])],
            corpus.text(sentence),
        ) == line
    senses = Notebook(corpus).scheme("moved").senses
    assert names and names == {sense.key: sense.name for sense in senses if sense.name}
    assert all(line in named_lines(corpus, key) for line, key in tags.items())


def test_a_name_keeps_its_uses_and_new_ones_join_the_nearest(tmp_path):
    corpus = build(tmp_path / "c", range(2, 8))
    page = Page.of_owner(corpus)
    card = next(each for each in cards(page) if each["label"][0] == "b")
    uses = named_lines(corpus, card["label"])
    page.data("edit-senses", "word=moved", **renaming(card, "mine"))
    assert named_lines(corpus, "mine") == uses
    assert explorer.senses(corpus, "moved", senses=5)["sense"].n_unique() == 5

    grown = named_lines(build(corpus.folder, range(8)), "mine") - uses
    assert len(grown) > 5 and {year for year, _ in grown} == {1901}
    assert named_lines(build(corpus.folder, [0, 2]), "mine") == set()
    assert named_lines(build(corpus.folder, range(2, 8)), "mine") == uses


def test_a_name_typed_while_merging_wins_and_the_filter_follows_the_merger(tmp_path):
    page = Page.of_owner(corpus := build(tmp_path / "c", range(6)))
    link = next(
        each
        for each in arguments_of(page.reply("senses", "word=moved&senses=3"), "change")
        if each.get("sense")
    )
    page.data(
        "edit-senses", "word=moved&senses=3", **renaming(cards(page, "word=moved&senses=3")[1], "older")
    )
    first, second, _ = cards(page)
    page.data("edit-senses", "word=moved", **renaming(first, "typed", into=second["key"]))

    total = explorer.senses(corpus, "moved").filter(sense="typed")["sentences"].sum()
    shown = page.text("lines", f"word=moved&sense={link['sense']}")
    assert f"{total} sentences" in shown and '"children": "typed", "selected": true' in shown


def test_a_sentence_is_found_in_a_corrected_or_redated_text_and_never_in_another(tmp_path):
    def built(*documents):
        return explorer.build(
            [Document("d", text, year=year) for year, text in documents], tmp_path / "c", tokenised=True
        )

    identity = sentence_identity(built((1936, "thank you\nold"), (1941, "thank you\nwar\nthank you")), 4)
    assert locate(built((1941, "first\nthank you\nwars\nthank you"), (1936, "thank you\nold")), identity) == 3
    assert locate(built((1942, "thank you\nwar\nthank you"), (1936, "thank you\nold")), identity) == 2
    assert locate(built((1936, "thank you\nold")), identity) is None


def test_a_tab_cannot_write_to_another_corpus_or_a_copy_but_follows_a_move(tmp_path):
    own = build(tmp_path / "own", [1, 2])
    tab, edit = (
        Page.of_owner(own),
        {"id": "n", "note": "mine", "revision": 0, "writer": "tab", "keystroke": 1},
    )
    for other in (build(tmp_path / "other", [1, 2]).folder, shutil.copytree(own.folder, tmp_path / "copy")):
        tab.client = Page.of_owner(explorer.open_corpus(other)).client
        assert "no longer served here" in json.dumps(tab.reply("notebook-write", **edit))
        assert not (other / "notebook.sqlite").exists()
    moved = explorer.open_corpus(own.folder.rename(tmp_path / "moved"))
    tab.client = Page.of_owner(moved).client
    tab.data("notebook-write", **edit)
    assert [entry.note for entry in Notebook(moved).entries()] == ["mine"]
