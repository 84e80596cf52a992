"""A panel: a part of the page that the server fills. assets/shared/panel.mjs asks for each and shows its reply."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from dash import Input, html

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.notebook.store import Notebook
from explorer.reading.senses.scheme import Scheme, checked
from explorer.results import Result
from explorer.web.serving.audience import Publication, Workshop
from explorer.web.serving.bounds import OWNER, VISITOR, Bounds
from explorer.web.shared.address import Address

Question = TypeVar("Question")


@dataclass(frozen=True)
class Fix:
    """A button that mends something: one of the page's actions, and its argument."""

    label: str
    argument: Any
    action: str = "change"


class RefusalError(LexidriftError):
    """A refusal that offers ways on."""

    def __init__(self, text: str, *fixes: Fix) -> None:
        super().__init__(text)
        self.fixes = fixes


@dataclass(frozen=True)
class Reply:
    #: What to put in the panel's slot, if anything.
    content: Sequence[Any] | None = None
    #: New properties for other components, by their ids.
    props: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    #: For the panel's own script.
    data: Any = None
    #: A job is still running, so the page asks again.
    pending: bool = False


@dataclass(frozen=True)
class Asking:
    """What every request has."""

    query: str = ""
    #: Tells one open page from another.
    page: str = ""
    #: The reader has just agreed to slow work, or asked for a failed job again.
    go: bool = False


@dataclass(frozen=True)
class _Schemes:
    #: A visitor's senses and tags, by word.
    schemes: dict[str, Scheme] = field(default_factory=dict)


@dataclass(frozen=True)
class Visit:
    """One request of a page, to the panel `name`."""

    whole: Corpus
    audience: Workshop | Publication
    panels: Mapping[str, "Panel"]
    name: str
    body: object

    def asks(self, question: type[Question]) -> Question:
        """The fields of the request that the dataclass `question` names."""
        try:
            return msgspec.convert(self.body, question)
        except msgspec.ValidationError as error:
            raise LexidriftError(
                f"The page sent a request that cannot be read ({error}). Reload it."
            ) from error

    @cached_property
    def address(self) -> Address:
        return Address(self.whole, self.asks(Asking).query, self.notebook)

    @property
    def corpus(self) -> Corpus:
        """Within any subcorpus that the address names."""
        return self.address.corpus

    @property
    def is_owner(self) -> bool:
        return isinstance(self.audience, Workshop)

    @property
    def bounds(self) -> Bounds:
        return OWNER if self.is_owner else VISITOR

    @property
    def workshop(self) -> Workshop:
        assert isinstance(self.audience, Workshop), "Only a panel for the owner may ask."
        return self.audience

    @property
    def notebook(self) -> Notebook | None:
        """A visitor's is in their browser."""
        return Notebook(self.whole) if self.is_owner else None

    def scheme(self, word: str) -> Scheme:
        if notebook := self.notebook:
            return notebook.scheme(word)
        return checked(self.asks(_Schemes).schemes.get(word, Scheme()))


@dataclass(frozen=True)
class Panel:
    """One with no slot on the page only answers, as a button that saves something needs."""

    name: str
    answer: Callable[[Visit], Reply | bytes]
    #: The keys of the address that it reads. The page asks again when one of them changes.
    keys: Sequence[str] = ()
    #: It is shown only while the address has this key, with this value if one is given.
    opens_on: tuple[str, str | None] | None = None
    #: What the button that opens it says.
    label: str = ""
    #: What it shows, for exports and the notebook.
    result: Callable[[Visit], Result] | None = None
    owner_only: bool = False

    def slot(self, style: str = "") -> html.Div:
        """Its place on the page: a line for failures, and then its content."""
        data: dict[str, Any] = {
            "data-panel": json.dumps({"name": self.name, "keys": self.keys, "opensOn": self.opens_on})
        }
        return html.Div(
            [html.Div(className="failure", role="alert"), html.Div(id=self.name)],
            className=f"slot {style}",
            **data,
        )


@dataclass(frozen=True)
class Feature:
    """One of the page's views."""

    name: str
    layout: Callable[[Corpus, bool], Any]
    panels: Sequence[Panel]
    #: Its part of the sidebar.
    controls: Callable[[Corpus], Any] | None = None
    #: The properties whose changes assets/shared/controls.mjs is told of.
    watched: Sequence[Input] = ()
    #: Its values of `tab`, if it has several.
    tabs: Sequence[str] = ()
    owner_only: bool = False
