"""What the close-reading panels share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dash import html

from explorer.corpus.targets import resolve
from explorer.web.shared.actions import TABLES, action_button, export_buttons
from explorer.web.shared.address import SUBJECT
from explorer.web.shared.panel import Visit

#: The keys of the address that say which word is read, in which periods.
READ = (*SUBJECT, "of")


@dataclass(frozen=True)
class _Named:
    #: A visitor's names for senses: each a word, an automatic name and their own.
    names: list[tuple[str, str, str]] = field(default_factory=list)


def sense_names(visit: Visit) -> dict[str, str]:
    """The names that the reader has given the target's senses."""
    label = visit.address.target.label
    if notebook := visit.notebook:
        return notebook.sense_names(label)
    return {found: name for word, found, name in visit.asks(_Named).names if word == label}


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
