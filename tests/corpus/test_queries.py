"""Every kind of query against a plain scan of the text."""

import random
import re
from urllib.parse import urlencode

import pytest

import explorer
from explorer.corpus.queries.forms import choice_of_forms
from explorer.corpus.queries.matching import Run
from explorer.corpus.targets import resolve
from explorer.evaluation.wordlists import parse_targets
from explorer.web.shared.typed import as_typed, split_query
from tests.pages import Page, arguments_of

#: Each form, with its lemma and tag.
TOKENS = [
    tuple(each.split("/"))
    for each in [
        "bank/bank/NOUN",
        "bank/bank/VERB",
        "Bank/bank/NOUN",
        "banks/bank/NOUN",
        "banking/bank/VERB",
        "bankings/banking/NOUN",
        "colour/colour/NOUN",
        "color/color/NOUN",
        "free/free/ADJ",
        "freed/free/VERB",
        "trade/trade/NOUN",
        "trades/trade/VERB",
        "of/of/ADP",
        "the/the/DET",
    ]
]


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    chance, folder = random.Random(0), tmp_path_factory.mktemp("tagged")
    sentences = [chance.choices(TOKENS, k=chance.randint(1, 9)) for _ in range(300)]
    for year, own in ((1900, sentences[:150]), (1950, sentences[150:])):
        rows = (
            "".join(
                f"{n}\t{form}\t{lemma}\t{tag}\t_\t_\t_\t_\t_\t_\n"
                for n, (form, lemma, tag) in enumerate(each, 1)
            )
            for each in own
        )
        (folder / f"{year}.conllu").write_text("\n".join(rows) + "\n")
    return explorer.build(
        [*sorted(folder.iterdir())], folder / "c", language="en", stopwords="none"
    ), sentences


def term(chance):
    """Its text, and whether a token fits it."""
    (form, lemma, tag), start = chance.choice(TOKENS), chance.choice(["ban", "tr", "f"])
    return chance.choice(
        [
            (lemma, lambda token: lemma in (token[1], token[0].lower())),
            (f"={form}", lambda token: token[0] == form),
            (f"{start}*", lambda token: token[0].lower().startswith(start)),
            ("colo?r", lambda token: token[0] in ("color", "colour")),
            (f"{lemma}_{tag}", lambda token: lemma in (token[1], token[0].lower()) and token[2] == tag),
            (
                f'[lemma="{lemma}" & pos!="VERB" | word="{start}.*s"]',
                lambda token: (
                    (token[1] == lemma and token[2] != "VERB") or bool(re.fullmatch(f"{start}.*s", token[0]))
                ),
            ),
            (f'[pos="{tag}"]', lambda token: token[2] == tag),
        ]
    )


def phrase(chance, most, is_plain=False):
    terms = []
    while len(terms) < chance.randint(1, most):
        if '"' not in (new := term(chance))[0] or not is_plain:
            terms.append((*new, 1, 1))
    if len(terms) > 1 and not is_plain and chance.random() < 0.6:
        terms.insert(
            1,
            chance.choice(
                [
                    ("[]{0,2}", bool, 0, 2),
                    ('[pos="NOUN"]?', lambda token: token[2] == "NOUN", 0, 1),
                    ("[]", bool, 1, 1),
                ]
            ),
        )
    return terms


def ends(tokens, at, terms):
    if not terms:
        return [at]
    _, fits, least, most = terms[0]
    steps = (
        n for n in range(least, most + 1) if at + n <= len(tokens) and all(map(fits, tokens[at : at + n]))
    )
    return [end for n in steps for end in ends(tokens, at + n, terms[1:])]


def spans(tokens, terms):
    return [(at, min(own)) for at in range(len(tokens)) if (own := ends(tokens, at, terms))]


def scanned(tokens, members, near, other):
    """Of the uses that start at one place, the longest."""
    uses = sorted(use for terms in members for use in spans(tokens, terms))
    return [*dict(kept(uses, spans(tokens, other) if other else [], members, near, other)).items()]


def kept(uses, others, members, near, other):
    if near:
        return [(a, b) for a, b in uses if any(0 <= a - d < near or 0 <= c - b < near for c, d in others)]
    own = [fits for terms in members for text, fits, *_ in terms if not text.startswith("[]")]
    if any(fits(token) and mine(token) for _, fits, *_ in other for mine in own for token in TOKENS):
        return [(a, b) for a, b in uses if not any(a < d and c < b for c, d in others)]
    return [] if others else uses


@pytest.mark.parametrize("seed", range(4))
def test_any_query_finds_the_uses_that_a_plain_scan_does(tagged, seed):
    (corpus, sentences), chance, found_any = tagged, random.Random(seed), 0
    for _ in range(60):
        members = [phrase(chance, 3) for _ in range(chance.choice([1, 1, 2]))]
        near, other = chance.choice([0, 0, 1, 3]), phrase(chance, 2, is_plain=True)
        other = other if near or chance.random() < 0.6 else []
        query = " + ".join(" ".join(each[0] for each in terms) for terms in members)
        query += (
            (f" ~{near} " if near else " -") + f'"{" ".join(each[0] for each in other)}"' if other else ""
        )
        expected = {
            n: own for n, tokens in enumerate(sentences) if (own := scanned(tokens, members, near, other))
        }
        if not expected:
            with pytest.raises(explorer.UnknownWordError):
                resolve(corpus, query)
            continue
        target, found_any = resolve(corpus, query), found_any + 1
        assert target.sentences(corpus).tolist() == list(expected), query
        uses = target.uses(run := Run.of(corpus, target.sentences(corpus)))
        first = run.starts[run.rows(uses.starts)]
        assert [*zip(uses.starts - first, uses.ends - first, strict=True)] == [
            each for own in expected.values() for each in own
        ], query
        # Its label is what addresses, commands and clicks hold.
        assert [resolve(corpus, each) for each in split_query(corpus, as_typed(corpus, target.label))] == [
            target
        ]
        assert resolve(corpus, f'"{target.label}"') == target
    assert found_any > 30


@pytest.fixture(scope="module")
def texts(demo):
    return [*map(demo.text, range(len(demo.tokens)))]


@pytest.mark.parametrize(
    "typed", ["understanding", "meeting", "suffering", "better", "working families", "Mr. Speaker", "9/11"]
)
def test_what_is_written_is_found_by_typing_it(demo, texts, typed):
    pattern = re.compile(rf"(?<![\w-]){re.escape(typed)}(?![\w'-])", re.I)
    written = {
        number for number, text in enumerate(texts) if typed.lower() in text.lower() and pattern.search(text)
    }
    found = set(resolve(demo, typed).sentences(demo).tolist())
    assert len(written) > 5 and written <= found and len(found) < 1.25 * len(written)


def test_a_word_is_the_same_in_a_ranking_and_a_neighbour_keeps_its_own_count(demo):
    row, alone = explorer.score(demo).filter(word="meeting"), explorer.score(demo, ["meeting"])
    assert row["score"][0] == pytest.approx(alone["score"][0], abs=1e-5) and alone["later_sentences"][0] > 100
    assert (
        len(explorer.lines(demo, "{meeting}")) == len(demo.postings[demo.vocabulary.require("meeting")]) < 30
    )
    assert "meet" not in explorer.graph(demo, "meeting")


@pytest.mark.parametrize(
    "query", ['security -"social security"', "secur* ~3 nation", '[lemma="public"] []{0,2} [word="debts?"]']
)
def test_a_query_is_a_target_in_every_view(demo, query):
    count = len(explorer.lines(demo, query, fold=True))
    row = explorer.score(demo, [query], min_sentences=2).row(0, named=True)
    assert count <= row["earlier_sentences"] + row["later_sentences"] <= len(explorer.lines(demo, query))
    assert (
        explorer.senses(demo, query, senses=1)["sentences"].sum()
        == row["earlier_sentences"] + row["later_sentences"]
    )
    assert (
        explorer.history(demo, query)["sentences"].sum() >= count
        and len(explorer.neighbours(demo, query)) > 5
    )
    page = Page.of_visitor(demo)
    assert page.data("scene", urlencode({"word": f"{query}, war"}))["words"] == [query, "war"]
    assert parse_targets(f"war\n{query}\n") == ["war", query]


def test_a_form_can_be_unticked_and_ticked_again(demo):
    forms, _ = choice_of_forms(demo, resolve(demo, "meeting"))
    assert [(each.written, each.toggled) for each in forms[:2]] == [
        ("meeting", "meeting -=meeting"),
        ("meetings", "meeting -=meetings"),
    ]
    again, _ = choice_of_forms(demo, resolve(demo, forms[1].toggled))
    assert (again[1].is_taken, again[1].count, again[1].toggled) == (False, forms[1].count, "meeting")
    assert all(
        "meeting" in re.findall(r"\w+", text.lower())
        for text in explorer.lines(demo, forms[1].toggled)["text"]
    )
    [rights, *_], _ = choice_of_forms(demo, resolve(demo, "human rights"))
    assert not choice_of_forms(demo, resolve(demo, rights.toggled))[0][0].is_taken
    reply = Page.of_visitor(demo).reply("lines", "word=meeting&tab=lines")
    assert {"word": ["meeting -=meetings"], "of": None} in arguments_of(reply, "change")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("energy treaty", "“energy treaty” does not occur"),
        ("war -peace treaty", "not clear what “treaty” belongs to"),
        ("war ~5", "lacks a word"),
        ("war ~0 peace", "is no distance"),
        ("[]", "would match anywhere"),
        ('[word="war"] []* [word="peace"]', "has no limit"),
        ('[word="a)|(b"]', "is not a regular expression"),
        ('[colour="red"]', "A token has no “colour”"),
        ("[word=war]", "is not a token of CQL"),
        ("bank_NOUN", "has no parts of speech"),
        ('[word=".*"] []{0,20} []{0,20} [word=".*"]', "would take too long"),
    ],
)
def test_what_cannot_be_read_as_typed_is_refused(demo, query, message):
    with pytest.raises(explorer.LexidriftError, match=re.escape(message)):
        explorer.lines(demo, query)


def test_a_visitor_is_refused_sooner_and_a_missing_phrase_is_not_split(demo):
    page = Page.of_visitor(explorer.open_corpus(demo.folder))
    assert "would take too long" in page.text("scene", urlencode({"word": '[word=".*"] []{0,5} the'}))
    assert page.reply("scene", "word=energy+treaty")["fixes"][0]["argument"] == {"word": ["energy", "treaty"]}
