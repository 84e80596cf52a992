"""The concordance: the keyword in its context, and the document around a line."""

import unicodedata
from typing import Any

from dash import dcc, html

from explorer.corpus.periods import timeline
from explorer.corpus.targets import Target, resolve
from explorer.errors import UnknownWordError
from explorer.reading.concordance import citation, document_count, highlighted
from explorer.reading.lines import ORDERS, Lines, chosen_sentences
from explorer.web.reading.asked import Asked
from explorer.web.shared.actions import action_button, menu
from explorer.web.shared.periods import groups
from explorer.web.shared.quotes import marked, paged, star
from explorer.wording import counted

PAGE_SIZE = 25
_AROUND = 15
_CONTEXT_CHARACTERS = 160


def panel(asked: Asked) -> list[Any]:
    corpus, lines = asked.corpus, asked.lines()
    try:
        sentences = chosen_sentences(corpus, lines)
    except UnknownWordError as error:  # The box stays, so that the word can be corrected.
        return [
            asked.heading("No sentences", "lines"),
            _filters(asked, lines),
            html.P(str(error), className="note"),
        ]
    words = [asked.target, *([resolve(corpus, lines.beside)] if lines.beside else [])]
    shown, turning = paged(sentences, asked.number("page") or 0, PAGE_SIZE, "change", "page")
    opened = asked.number("open")
    title = f"{counted(len(sentences), 'sentence')} with {' and '.join(f'“{word.label}”' for word in words)}"
    if (lines.sense or lines.sort == "typical") and (sampling := asked.senses()[0].sampling):
        title += f", from {sampling}"
    listing = [
        html.Div(
            [html.H3(f"From {counted(document_count(corpus, sentences), 'document')}"), *turning],
            className="pager",
        ),
        html.Table(
            html.Tbody([_line(asked, sentence, words, sentence == opened) for sentence in shown]),
            className="kwic",
            dir=_direction(asked),
        ),
    ]
    reader = [_document(asked, opened, words)] if opened is not None and opened < len(corpus.tokens) else []
    return [
        asked.heading(title, "lines"),
        _filters(asked, lines),
        html.Div([html.Div(listing), *reader], className="lines"),
    ]


def _direction(asked: Asked) -> str:
    return "rtl" if unicodedata.bidirectional(asked.target.label[0]) in ("R", "AL") else "ltr"


def _filters(asked: Asked, lines: Lines) -> html.Div:
    corpus, line = asked.corpus, timeline(asked.corpus)
    fields = {
        f"{field}={value}": f"{field}: {value}"
        for field, values in groups(corpus).items()
        for value in values
    }
    times = {each.description: each.label for each in (*asked.periods, *line.slices) if each.tokens}
    group = next((each for each in lines.within if each in fields), None)
    times = {key: label for key, label in times.items() if key not in fields}
    when = next((each for each in lines.within if each != group), None)
    if when:
        times[when] = line.described(when).label
    # Finding senses takes a moment, so they are offered once the reader has asked for them.
    senses = {"": "Any"}
    if lines.sense or asked.text("senses") or len(asked.target.sentences(corpus)) < 20_000:
        found, renamed = asked.senses()
        senses |= {
            ",".join(str(n + 1) for n in numbers): name for name, numbers in found.groups(renamed).items()
        }
    controls = [
        menu("When", "within", {"": "Any time"} | times, when),
        menu("Who", "within", {"": "Any"} | fields, group) if fields else None,
        menu("Sense", "sense", senses, ",".join(map(str, lines.sense)))
        if len(senses) > 2
        else action_button("Filter by sense…", "change", {"tab": "senses"}, className="link"),
        html.Label(
            ["With the word", dcc.Input(lines.beside or "", id="beside", placeholder="Type, then Enter")]
        ),
        menu("Sort by", "sort", ORDERS, lines.sort),
    ]
    return html.Div(controls, className="filters")


def _line(asked: Asked, sentence: int, words: list[Target], is_open: bool) -> html.Tr:
    pieces = highlighted(asked.corpus, sentence, words)
    at = next((place for place, (_, number) in enumerate(pieces) if number == 0), 0)
    before = [(text[-_CONTEXT_CHARACTERS:], number) for text, number in pieces[max(at - 4, 0) : at]]
    after = [(text[:_CONTEXT_CHARACTERS], number) for text, number in pieces[at + 1 : at + 5]]
    source = citation(asked.corpus, sentence)
    opening = action_button(source, "change", {"open": sentence}, className="source", title=f"Open {source}")
    cells = [
        html.Td(star(sentence, words)),
        html.Td(opening),
        html.Td(html.Div(html.Span(marked(before))), className="before"),
        html.Td([html.Mark(pieces[at][0], className="first"), *marked(after)], className="after"),
    ]
    return html.Tr(cells, className="open" if is_open else "")


def _document(asked: Asked, sentence: int, words: list[Target]) -> html.Section:
    corpus = asked.corpus
    owners = corpus.sentence_documents
    first, last = (int(owners.searchsorted(owners[sentence], side)) for side in ("left", "right"))
    start, end = max(first, sentence - _AROUND), min(last, sentence + _AROUND + 1)
    text = [
        html.Span(
            [*marked(highlighted(corpus, number, words)), " "], className="here" if number == sentence else ""
        )
        for number in range(start, end)
    ]
    return html.Section(
        className="document",
        children=[
            action_button("×", "change", {"open": None}, className="close", title="Close the document"),
            html.H3(citation(corpus, sentence)),
            html.P(
                [star(sentence, words), f"Sentence {sentence - first + 1:,} of {last - first:,}"],
                className="help",
            ),
            html.Div(
                [
                    action_button(
                        "Earlier in the text",
                        "change",
                        {"open": max(first, start - _AROUND)},
                        className="link",
                        hidden=start == first,
                    ),
                    html.P(text, dir="auto"),
                    action_button(
                        "Later in the text",
                        "change",
                        {"open": min(last - 1, end + _AROUND)},
                        className="link",
                        hidden=end == last,
                    ),
                ],
                tabIndex=0,
            ),
        ],
    )
