"""What the close-reading panels share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dash import html

from explorer.corpus.targets import resolve
from explorer.reading.senses import Naming
from explorer.web.shared.actions import TABLES, action_button, export_buttons
from explorer.web.shared.address import SUBJECT
from explorer.web.shared.panel import Visit

#: The keys of the address that say which word is read, in which periods.
READ = (*SUBJECT, "of")


@dataclass(frozen=True)
class _Named:
    #: A visitor's senses, by word.
    namings: dict[str, Naming] = field(default_factory=dict)


def naming_of(visit: Visit) -> Naming:
    """The target's senses as the reader has named them."""
    word = visit.address.target.label
    return notebook.naming(word) if (notebook := visit.notebook) else visit.asks(_Named).namings.get(word, ())


def heading(
    visit: Visit, title: str, formats: Mapping[str, str] = TABLES, *, others: bool = True
) -> html.Div:
    """With `others`, it offers the other targets."""
    words = [
        action_button(word, "change", {"of": word, "sense": None}, className="word-link")
        for word in visit.address.view.words
        if others and resolve(visit.corpus, word) != visit.address.target
    ]
    return html.Div([html.H2(title), *words, export_buttons(visit.name, formats)], className="heading")
