"""What a URL asks of the close-reading panels."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs

from dash import html

from explorer.corpus.periods import MAX_PERIODS, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.notebook.store import Notebook
from explorer.reading.lines import Lines, chosen_sentences
from explorer.reading.senses import Senses, find_senses
from explorer.web.network.scene import requested_view
from explorer.web.serving.bounds import bounds, check_lines
from explorer.web.shared.actions import TABLES, action_button, export_buttons


class Asked:
    """`page` has the `query` and, from a visitor, `names` of senses: each a word, an automatic name and their own."""

    def __init__(self, corpus: Corpus, notebook: Notebook | None, page: dict[str, Any]) -> None:
        self.corpus, self._notebook, self._names = corpus, notebook, page.get("names", [])
        self._given = parse_qs(page["query"])
        self.view, self.problems = requested_view(corpus, page["query"])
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
        filters = (
            self.text("beside"),
            tuple(self.texts("within")[:MAX_PERIODS]),
            tuple(self.numbers("sense")),
        )
        lines = Lines(self.target.label, *filters, self.number("senses"), self.text("sort") or "date")
        if lines.sort in ("left", "right"):
            count = len(chosen_sentences(self.corpus, replace(lines, sort="date")))
            check_lines(count, bounds().sorted_lines, "sort")
        return lines

    def senses(self) -> tuple[Senses, dict[str, str]]:
        """The target's senses, and the names that the reader has given them."""
        label = self.target.label
        own = {found: name for word, found, name in self._names if word == label}
        renamed = self._notebook.sense_names(label) if self._notebook else own
        return find_senses(self.corpus, self.target, self.number("senses")), renamed

    def heading(self, title: Any, table: str, formats: Mapping[str, str] = TABLES) -> html.Div:
        others = [
            action_button(word, "change", {"of": word, "sense": None, "page": None}, className="word-link")
            for word in self.view.words
            if table != "differences" and resolve(self.corpus, word) != self.target
        ]
        return html.Div([html.H2(title), *others, export_buttons(table, formats)], className="heading")
