"""What the close-reading panels share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from dash import html

from explorer.corpus.targets import resolve
from explorer.reading.senses.scheme import Scheme
from explorer.reading.settings import Sensing
from explorer.web.shared.actions import TABLES, action_button, export_buttons
from explorer.web.shared.address import SUBJECT
from explorer.web.shared.panel import Visit

#: The keys of the address that say which word is read, in which periods.
READ = (*SUBJECT, "of")
Wanted = TypeVar("Wanted", bound=Sensing)


def own_senses(visit: Visit, settings: Wanted) -> tuple[Wanted, Scheme]:
    """The reader's scheme for the target, and the settings without a number of clusters once they have one."""
    scheme = visit.scheme(visit.address.target.whole.label)
    return replace(settings, senses=None) if scheme.senses else settings, scheme


def heading(
    visit: Visit, title: str, formats: Mapping[str, str] = TABLES, *, others: bool = True, what: str = ""
) -> html.Div:
    """With `others`, it offers the other targets."""
    words = [
        action_button(word, "change", {"of": word, "sense": None}, className="word-link")
        for word in visit.address.view.words
        if others and resolve(visit.corpus, word) != visit.address.target
    ]
    return html.Div(
        [html.H2(title), *words, export_buttons(what or visit.name, formats)], className="heading"
    )
