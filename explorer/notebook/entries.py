"""What a notebook holds: starred sentences, kept views, reviews of findings, and notes."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

import msgspec
import polars as pl

from explorer.change.finding import Finding
from explorer.change.scoring import REVIEWS
from explorer.corpus.identities import sentence_identity
from explorer.corpus.periods import Period, timeline
from explorer.corpus.sources import holdings
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.errors import LexidriftError
from explorer.reading.concordance import citation, highlighted
from explorer.reading.lines import Concordance
from explorer.results import Result

_LINES_KEPT = 10
_ROWS_KEPT = 200
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Quote:
    """A sentence with its own text and source, so that it needs no corpus to be read."""

    pieces: list[tuple[str, int | None]]
    citation: str
    words: list[str] = field(default_factory=list)
    #: Empty if the sentence had left the corpus before identities were given.
    identity: str = ""
    fingerprint: str = ""


@dataclass(frozen=True)
class KeptView:
    title: str
    #: Its address, and what the page remembered of the nodes.
    query: str = ""
    memory: dict[str, Any] = field(default_factory=dict)
    source: str = ""
    fingerprint: str = ""
    #: Its finding, and how much of it was kept.
    caption: str = ""
    #: One of these three holds it. A table's first row is its headings.
    figure: str = ""
    table: list[list[Any]] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)


@dataclass(frozen=True)
class Review(KeptView):
    """A row of a ranking that the reader has confirmed or dismissed, with what they saw of it."""

    word: str = ""
    #: The descriptions of the two periods, and any filters. The same word in others is another finding.
    periods: list[str] = field(default_factory=list)
    decision: str = ""


@dataclass(frozen=True)
class NamedSubcorpus(KeptView):
    name: str = ""
    within: str = ""


@dataclass(frozen=True)
class Note:
    #: The entry whose note two tabs changed at once.
    copy_of: str = ""


_CONTENTS = {"sentence": Quote, "view": KeptView, "review": Review, "subcorpus": NamedSubcorpus, "note": Note}


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    content: Any
    note: str = ""
    revision: int = 0
    #: Whether it is in the bin.
    deleted: bool = False

    def checked(self) -> "Entry":
        """With typed content or, if that cannot be read, as a `damaged` entry that still has its note."""
        try:
            return replace(self, content=msgspec.convert(self.content, _CONTENTS[self.kind]))
        except (KeyError, msgspec.ValidationError):
            return replace(self, kind="damaged", content=Note())


def quote_of(corpus: Corpus, sentence: int, words: tuple[Target, ...]) -> Quote:
    pieces, labels = highlighted(corpus, sentence, words), [word.label for word in words]
    return Quote(
        pieces,
        citation(corpus, sentence),
        labels,
        sentence_identity(corpus, sentence),
        corpus.manifest.fingerprint,
    )


def starred(quote: Quote) -> Entry:
    """A sentence has one entry, so starring it again brings its note back."""
    return Entry(f"sentence-{quote.identity}", "sentence", quote)


def kept(corpus: Corpus, result: Result, query: str, memory: dict[str, Any], figure: str = "") -> Entry:
    """A view has one entry, however often it is kept."""
    view = KeptView(
        result.title,
        query,
        memory,
        result.command.source(corpus),
        corpus.manifest.fingerprint,
        result.verdict,
        figure,
    )
    if isinstance(result, Concordance):
        quotes = [quote_of(corpus, each, result.words) for each in result.sentences[:_LINES_KEPT].tolist()]
        view = replace(view, quotes=quotes, caption=f"The first {len(quotes)} of {len(result.sentences):,}.")
    elif not figure:
        table = result.headed().with_columns(pl.selectors.float().round(2))
        # The caption has the verdict, and a column that is empty or only repeats it is left out.
        table = table.select(column for column in table if set(column) - {None, result.verdict})
        cut = f" The first {_ROWS_KEPT} rows of {len(table):,}." * (len(table) > _ROWS_KEPT)
        view = replace(
            view,
            table=[table.columns, *map(list, table.head(_ROWS_KEPT).rows())],
            caption=(view.caption + cut).strip(),
        )
    return Entry(f"view-{_digest(view)}", "view", view)


def _digest(value: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(value), digest_size=10).hexdigest()


def reviewed(corpus: Corpus, finding: Finding, decision: str, query: str) -> Entry:
    """Each decision on a finding has one entry, so deciding so again brings its note back."""
    periods = _compared(corpus, finding.periods)
    review = Review(
        f"{REVIEWS[decision]}: {finding.title}",
        query,
        source=finding.command.source(corpus),
        fingerprint=corpus.manifest.fingerprint,
        caption=finding.verdict,
        quotes=[quote_of(corpus, each, (finding.target,)) for each in finding.sentences],
        word=finding.word,
        periods=periods,
        decision=decision,
    )
    return Entry(f"review-{_digest([finding.word, periods, decision])}", "review", review)


def decisions(corpus: Corpus, reviews: Iterable[Review], periods: Sequence[Period]) -> dict[str, str]:
    """The reader's decision on each word in these periods."""
    wanted = _compared(corpus, periods)
    return {each.word: each.decision for each in reviews if each.periods == wanted}


def _compared(corpus: Corpus, periods: Sequence[Period]) -> list[str]:
    return [*(each.description for each in periods), *corpus.filters]


def could_be_name(text: str) -> bool:
    """No filter can: it has an = or no letter."""
    return "=" not in text and any(map(str.isalpha, text))


def named_subcorpus(corpus: Corpus, name: str, within: str) -> Entry:
    if not could_be_name(name := " ".join(name.split())) or len(name) > _LONGEST_NAME:
        raise LexidriftError(
            f"A subcorpus's name needs a letter and no =, in up to {_LONGEST_NAME} characters."
        )
    period = timeline(corpus.whole).described(within)
    content = NamedSubcorpus(
        f"Subcorpus: {name}",
        urlencode({"subcorpus": within}),
        caption=f"{within}: {holdings(corpus.whole, period)}",
        name=name,
        within=within,
    )
    # Not by its content, since a name that is given its first filter again must count as the later.
    return Entry(f"subcorpus-{secrets.token_hex(8)}", "subcorpus", content)
