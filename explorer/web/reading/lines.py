"""The concordance: the keyword in its context, and the document around a line."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from dash import html

from explorer.corpus.identities import locate, sentence_identity
from explorer.corpus.periods import MAX_PERIODS, timeline
from explorer.corpus.queries.forms import MOST_SENTENCES, choice_of_forms
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve
from explorer.errors import LexidriftError, UnknownWordError
from explorer.reading.concordance import citation, document_count, highlighted
from explorer.reading.lines import Concordance, find_lines
from explorer.reading.senses.scheme import UNSURE
from explorer.reading.settings import ORDERS, Lines
from explorer.web.reading.parts import READ, heading, own_senses
from explorer.web.reading.senses.parts import chip, senses_of
from explorer.web.serving.bounds import check_lines
from explorer.web.shared.actions import action_button, box, menu
from explorer.web.shared.address import FILTERS
from explorer.web.shared.panel import Fix, Panel, RefusalError, Reply, Visit
from explorer.web.shared.periods import group_choices
from explorer.web.shared.quotes import marked, paged, star
from explorer.web.shared.typed import as_typed
from explorer.wording import counted

PAGE_SIZE = 25
_SENTENCES_SHOWN = 31
_CONTEXT_CHARACTERS = 160


def _result(visit: Visit) -> Concordance:
    lines, target = visit.address.read(Lines), visit.address.target
    lines, scheme = own_senses(visit, replace(lines, within=lines.within[:MAX_PERIODS]))
    if lines.sort in ("left", "right"):
        unsorted = find_lines(visit.corpus, target, replace(lines, sort="date", fold=False), scheme)
        check_lines(len(unsorted.sentences), visit.bounds.sorted_lines, "sort")
    return find_lines(visit.corpus, target, lines, scheme)


def _show(visit: Visit) -> Reply:
    corpus, place = visit.corpus, visit.address.place
    try:
        found = _result(visit)
    except UnknownWordError as error:  # The box stays, so that the word can be corrected.
        return Reply(
            [heading(visit, "No sentences", {}), _filters(visit), html.P(str(error), className="note")]
        )
    except LexidriftError as error:
        raise RefusalError(
            str(error), Fix("Clear the filters", dict.fromkeys((*FILTERS, "senses")))
        ) from error
    rows, turning = paged(np.arange(len(found.sentences)), place.page, PAGE_SIZE, lambda page: {"page": page})
    opened, start = (locate(corpus, identity) if identity else None for identity in (place.open, place.start))
    labels = dict.fromkeys(rows, -1)
    if found.wanted or visit.scheme(found.words[0].whole.label).senses:
        labels = dict(zip(rows, found.places(found.sentences[rows]).tolist(), strict=True))
    is_rtl = unicodedata.bidirectional(found.words[0].label[0]) in ("R", "AL")
    listing = [
        html.Div(
            [html.H3(f"From {counted(document_count(corpus, found.sentences), 'document')}"), *turning],
            className="pager",
        ),
        html.Table(
            html.Tbody([_line(found, row, opened, labels) for row in rows]),
            className="kwic",
            dir="rtl" if is_rtl else "ltr",
        ),
    ]
    reader: list[Any] = [] if opened is None else [_document(corpus, opened, start, found.words)]
    if place.open and opened is None:
        listing.insert(
            0, html.Div("The sentence that was open is no longer in the corpus.", className="note")
        )
    return Reply(
        [
            heading(visit, found.title),
            _filters(visit),
            _forms(visit, found.words[0]),
            _reprints(found),
            html.Div([html.Div(listing), *reader], className="lines"),
        ]
    )


def _filters(visit: Visit) -> html.Div:
    corpus, address, line = visit.corpus, visit.address, timeline(visit.corpus)
    lines, groups = address.read(Lines), group_choices(corpus)
    times = {
        each.description: each.label
        for each in (*address.periods, *line.slices)
        if each.tokens and each.description not in groups
    }
    group = next((each for each in lines.within if each in groups), "")
    others = [each for each in lines.within if each != group][1:]
    if when := next((each for each in lines.within if each != group), ""):
        times[when] = line.described(when).label
    # Finding senses takes a moment, so they are offered once the reader has asked for them.
    senses, sense = {"": "Any"}, ""
    lines, scheme = own_senses(visit, lines)
    if lines.sense or lines.senses or scheme.senses:
        found = senses_of(visit)
        values = {number: found.address(number) for number in (*range(len(found.names)), -1)}
        chosen, names = dict.fromkeys(map(found.number_of, lines.sense)), [*found.names, UNSURE]
        sense = ",".join(values[number] for number in chosen)
        senses |= {value: names[number] for number, value in values.items()}
        senses |= {sense: " or ".join(names[number] for number in chosen)} if chosen else {}
    controls = [
        menu("When", "within", {"": "Any time"} | times, when),
        menu("Who", "within", {"": "Any"} | groups, group) if groups else None,
        *(menu("And", "within", {"": "Any", each: line.described(each).label}, each) for each in others),
        menu("Sense", "sense", senses, sense)
        if len(senses) > 2 or sense
        else action_button("Filter by sense…", "change", {"tab": "senses"}, className="link"),
        box("With the word", "beside", lines.beside or "", id="beside", placeholder="Type, then Enter"),
        menu("Sort by", "sort", ORDERS, lines.sort),
    ]
    return html.Div(controls, className="filters")


def _forms(visit: Visit, target: Target) -> html.Div | None:
    """Unticking a form rewrites the query, so that every view follows."""
    (forms, count), words = choice_of_forms(visit.corpus, target.whole), visit.address.words
    if (
        count < 2
        or target.whole is not target
        or target.label not in (labels := [resolve(visit.corpus, word).label for word in words])
    ):
        return None
    boxes = []
    for form in forms:
        wanted = [form.toggled if label == target.label else label for label in labels]
        changes = {
            "word": [as_typed(visit.corpus, each) for each in wanted],
            "of": form.toggled if len(words) > 1 else None,
        }
        ticked: dict[str, Any] = {"role": "checkbox", "aria-checked": str(form.is_taken).lower()}
        is_last = form.is_taken and count == len(forms) and sum(each.is_taken for each in forms) == 1
        boxes.append(
            action_button(
                [html.Bdi(form.written), html.Small(f"{form.count:,}")],
                "change",
                changes,
                disabled=is_last,
                **ticked,
            )
        )
    more = f"and {counted(count - len(forms), 'rarer form')}" if count > len(forms) else ""
    is_sample = len(target.sentences(visit.corpus)) > MOST_SENTENCES
    return html.Div(
        [f"Forms in {MOST_SENTENCES:,} of its sentences" if is_sample else "Forms", *boxes, more],
        className="form-list",
    )


def _reprints(found: Concordance) -> html.P | None:
    if not found.verdict:
        return None
    label, fold = ("Fold reprints", 1) if found.printed is None else ("Show every printing", None)
    switch = action_button(label, "change", {"fold": fold}, className="link")
    return html.P([found.verdict, " ", switch], className="reprints")


def _line(found: Concordance, row: int, opened: int | None, labels: dict[int, int]) -> html.Tr:
    corpus, words, sentence = found.corpus, found.words, int(found.sentences[row])
    pieces = highlighted(corpus, sentence, words)
    at = next((place for place, (_, number) in enumerate(pieces) if number == 0), 0)
    before = [(text[-_CONTEXT_CHARACTERS:], number) for text, number in pieces[max(at - 4, 0) : at]]
    after = [(text[:_CONTEXT_CHARACTERS], number) for text, number in pieces[at + 1 : at + 5]]
    source = citation(corpus, sentence)
    identity = sentence_identity(corpus, sentence)
    opening = action_button(source, "change", {"open": identity}, className="source", title=f"Open {source}")
    cells = [
        html.Td(star(identity, words)),
        html.Td(opening),
        html.Td(html.Div(html.Span(marked(before))), className="before"),
        html.Td([html.Mark(pieces[at][0], className="first"), *marked(after)], className="after"),
    ]
    if max(labels.values()) >= 0:
        cells.append(
            html.Td(chip(found.senses(), labels[row]) if labels[row] >= 0 else None, className="label")
        )
    if found.printed is not None and found.verdict:
        times = found.printed[row]
        cells.append(html.Td(f"printed {times:,} times" if times > 1 else "", className="printed", dir="ltr"))
    return html.Tr(cells, className="open" if sentence == opened else "")


def _document(corpus: Corpus, sentence: int, start: int | None, words: Sequence[Target]) -> html.Section:
    owners = corpus.sentence_documents
    first, last = (int(owners.searchsorted(owners[sentence], side)) for side in ("left", "right"))
    if start is None or not first <= start < last:
        start = max(first, sentence - _SENTENCES_SHOWN // 2)
    # The pages of a document follow each other with no gap and no overlap, but for the first.
    end = min(last, start + _SENTENCES_SHOWN)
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
                [
                    star(sentence_identity(corpus, sentence), words),
                    f"Sentence {sentence - first + 1:,} of {last - first:,}. ",
                    f"Shown: {start - first + 1:,}–{end - first:,}",
                ],
                className="help",
            ),
            html.Div(
                [
                    action_button(
                        "Earlier in the text",
                        "change",
                        {"start": sentence_identity(corpus, max(first, start - _SENTENCES_SHOWN))},
                        className="link",
                        hidden=start == first,
                    ),
                    html.P(text, dir="auto"),
                    action_button(
                        "Later in the text",
                        "change",
                        {"start": sentence_identity(corpus, min(last - 1, end))},
                        className="link",
                        hidden=end == last,
                    ),
                ],
                tabIndex=0,
                key=str(start),  # So that another page starts at its top.
            ),
        ],
    )


PANEL = Panel("lines", _show, (*READ, *FILTERS, "senses", "method"), ("tab", "lines"), result=_result)
