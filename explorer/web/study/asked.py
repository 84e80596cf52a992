"""What a URL asks of the close-reading panels."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from dash import html

from explorer.change.reading import Lines
from explorer.change.senses import Senses, find_senses
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.notebook import Notebook
from explorer.web.actions import action_button, export_buttons
from explorer.web.scene import requested_view


class Asked:
    def __init__(self, corpus: Corpus, notebook: Notebook | None, query: str) -> None:
        self.corpus, self.notebook = corpus, notebook
        self._given = parse_qs(query)
        self.view, self.problems = requested_view(corpus, query)
        self.periods = timeline(corpus).periods(self.view.when)
        #: Of several targets, the one being read. A link's sentences may be another word's.
        self.target = resolve(corpus, self.text("of") or self.view.words[0])

    @property
    def compares_groups(self) -> bool:
        return any(period.is_group for period in self.periods)

    def texts(self, name: str) -> list[str]:
        return self._given.get(name, [])

    def text(self, name: str) -> str | None:
        return self._given.get(name, [None])[-1]

    def numbers(self, name: str) -> list[int]:
        good = [int(text) for text in self.texts(name) if text.isdecimal() and len(text) < 12]
        if (
            len(good) < len(self.texts(name))
            and (problem := f"The address has a damaged “{name}”, which was left out.") not in self.problems
        ):
            self.problems.append(problem)
        return good

    def number(self, name: str) -> int | None:
        return next(iter(self.numbers(name)), None)

    def lines(self) -> Lines:
        filters = (self.text("beside"), tuple(self.texts("within")), tuple(self.numbers("sense")))
        return Lines(self.target.label, *filters, self.number("senses"), self.text("sort") or "date")

    def senses(self) -> tuple[Senses, dict[str, str]]:
        """The target's senses, and the names that the reader has given them."""
        renamed = self.notebook.sense_names(self.target.label) if self.notebook else {}
        return find_senses(self.corpus, self.target, self.number("senses")), renamed

    def heading(self, title: Any, table: str) -> html.Div:
        others = [
            action_button(word, "change", {"of": word, "sense": None, "page": None}, className="word-link")
            for word in self.view.words
            if table != "differences" and resolve(self.corpus, word) != self.target
        ]
        return html.Div([html.H2(title), *others, export_buttons(table)], className="heading")


def menu(label: str, name: str, options: Mapping[Any, str], chosen: Any) -> html.Label:
    """A menu whose choice goes into the URL under `name`. assets/study.js shows `chosen`, and listens."""
    data: dict[str, Any] = {"data-chosen": "" if chosen is None else str(chosen)}
    items = [html.Option(text, value=str(value)) for value, text in options.items()]
    return html.Label([label, html.Select(items, name=name, **data)])
