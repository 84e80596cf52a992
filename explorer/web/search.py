"""The search box, with completions and suggested words."""

import re

from dash import Dash, Input, Output, dcc, html

from explorer.corpus.store import Corpus
from explorer.web.actions import action_button, word_button


def opening_words(corpus: Corpus) -> list[str]:
    """The corpus's suggested words or, if it has none, its most frequent."""
    vocabulary = corpus.vocabulary
    frequent = vocabulary.spell(vocabulary.is_context.nonzero()[0][:5]) or [vocabulary[0]]
    return corpus.manifest.suggested_words or frequent


def split_query(corpus: Corpus, typed: str) -> list[str]:
    """The words typed, apart by spaces or commas. A token that holds a comma (1,000) stays whole."""
    words: list[str] = []
    for piece in typed.split():
        trimmed = piece.strip(",;") or piece
        whole = not re.search("[,;]", trimmed) or corpus.vocabulary.find(trimmed) is not None
        words += [trimmed] if whole else re.findall("[^,;]+", trimmed)
    return words


def layout(corpus: Corpus) -> html.Div:
    return html.Div(
        className="search",
        role="search",
        children=[
            html.Label("Words", htmlFor="search", className="unseen"),
            html.Div(
                className="search-box",
                children=[
                    dcc.Input(
                        id="search",
                        placeholder="Type a word, or several",
                        autoComplete="off",
                        spellCheck=False,
                    ),
                    html.Div(id="suggestions", hidden=True),
                ],
            ),
            html.Div(["Try", *map(word_button, opening_words(corpus))], className="suggested"),
            dcc.Store(id="typed"),
        ],
    )


def register(app: Dash, corpus: Corpus) -> None:
    @app.callback(Output("suggestions", "children"), Input("typed", "data"), prevent_initial_call=True)
    def complete(typed: str) -> list[html.Button | html.P]:
        words = split_query(corpus, typed)
        if not words or typed[-1] in " ,;":
            return []
        vocabulary = corpus.vocabulary
        return [
            action_button(
                [html.Span(vocabulary[word], dir="auto"), html.Small(f"{vocabulary.counts[word]:,} uses")],
                "change",
                {"word": [*words[:-1], vocabulary[word]]},
            )
            for word in vocabulary.suggest(words[-1]).tolist()
        ] or [html.P(f"No word here looks like “{words[-1]}”.")]
