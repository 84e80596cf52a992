"""Sentences on the page, and the buttons that lead to them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from dash import html

from explorer.corpus.identities import sentence_identity
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.reading.concordance import citation, highlighted
from explorer.web.shared.actions import action_button
from explorer.web.shared.address import FILTERS


def to_lines(word: str, **filters: Any) -> dict[str, Any]:
    """The change of view that opens some of a word's sentences. Other filters go, so that it shows what was counted."""
    return dict.fromkeys(FILTERS) | {"tab": "lines", "of": word} | filters


def lines_button(children: Any, word: str, style: str = "count", **filters: Any) -> html.Button:
    return action_button(
        children, "change", to_lines(word, **filters), className=style, title="Read these sentences"
    )


def marked(pieces: Sequence[tuple[str, int | None]]) -> list[Any]:
    return [
        text if number is None else html.Mark(text, className="second" if number else "first")
        for text, number in pieces
    ]


def star(sentence: str, words: Sequence[Target]) -> html.Button:
    """`sentence` is an identity. assets/notebook/stars.mjs shows whether it is starred."""
    named: dict[str, Any] = {"aria-label": "Star this sentence", "data-sentence": sentence}
    wanted = {"sentence": sentence, "words": [word.label for word in words]}
    return action_button("", "star", wanted, className="star", title="Keep in the notebook", **named)


def quote(corpus: Corpus, sentence: int, words: Sequence[Target], *, opens_word: bool = False) -> html.Figure:
    """With `opens_word`, its source also makes the first of `words` the word that is looked at."""
    identity = sentence_identity(corpus, sentence)
    place = to_lines(words[0].label, open=identity) | ({"word": f'"{words[0].label}"'} if opens_word else {})
    source = action_button(
        citation(corpus, sentence), "change", place, className="source", title="Open the document here"
    )
    text = html.Blockquote(marked(highlighted(corpus, sentence, words)), dir="auto")
    return html.Figure([text, html.Figcaption([star(identity, words), source])], className="quote")


def paged(
    sentences: np.ndarray, page: int, size: int, turned: Callable[[int], dict[str, Any]]
) -> tuple[list[int], list[Any]]:
    """The sentences on a page, and the controls that turn to the others by the change of address `turned`."""
    last = max(len(sentences) - 1, 0) // size
    page = min(max(page, 0), last)
    shown = sentences[page * size : (page + 1) * size].tolist()

    def turn(symbol: str, title: str, to: int) -> html.Button:
        return action_button(symbol, "change", turned(to), title=title, disabled=to == page, hidden=not last)

    return shown, [
        turn("«", "First page", 0),
        turn("‹", "Previous page", max(page - 1, 0)),
        html.Span(f"{page * size + bool(shown):,}–{page * size + len(shown):,} of {len(sentences):,}"),
        turn("›", "Next page", min(page + 1, last)),
        turn("»", "Last page", last),
    ]
