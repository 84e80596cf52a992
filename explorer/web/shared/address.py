"""The address holds the view. Its keys, and how a change to one bears on the others, are written here alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import parse_qs

from explorer.change.embeddings.training import Training
from explorer.change.encoder.models import Model
from explorer.change.scoring import Listing, Scoring
from explorer.change.uses.encoded import read_with
from explorer.corpus.comparison import COMPANY, CONTEXT, Comparison
from explorer.corpus.periods import MAX_PERIODS, Period, timeline
from explorer.corpus.sources import voice_field
from explorer.corpus.store import Corpus
from explorer.corpus.subcorpus import within
from explorer.corpus.targets import Target, resolve
from explorer.errors import LexidriftError
from explorer.network.view import MAX_TARGETS, View
from explorer.notebook.store import Notebook
from explorer.reading.settings import Keying, Lines
from explorer.settings import Settings, setting, settings_of
from explorer.web.shared.typed import opening_words, split_query

Table = TypeVar("Table", bound=Settings)

DISPLAY_CAP = 250
_SERIES_APART_CAP = 80
_MOST_LINKS = 20
_MOST_EXPANDED = 20
_LONGEST_LIST = 200


def _part(default: Any, term: str, **limits: Any) -> Any:
    return setting(default, "", term, "", **limits)


@dataclass(frozen=True)
class Place(Settings):
    """What an address says besides the settings that commands have too."""

    word: tuple[str, ...] = _part((), "word", kind=str)
    subcorpus: tuple[str, ...] = _part((), "subcorpus", kind=str)
    #: The words whose frequencies are plotted, if they are not the targets.
    plot: tuple[str, ...] = _part((), "word to plot", kind=str)
    tab: str = _part("network", "tab", kind=str)
    #: Of several targets, the one being read. A link's sentences may be another word's.
    of: str | None = _part(None, "word being read", kind=str)
    page: int = _part(0, "page")
    #: The identity of the sentence whose document is open, and of the first sentence shown of that.
    open: str | None = _part(None, "open sentence", kind=str)
    start: str | None = _part(None, "first sentence shown", kind=str)
    #: The one or two words whose sentences are shown beside the graph, and the page of each list of those.
    chosen: tuple[str, ...] = _part((), "chosen word", kind=str)
    quotes: tuple[int, ...] = _part((), "page of quotations")
    drawer: str | None = _part(None, "drawer", kind=str)
    path: tuple[str, ...] = _part((), "end of a path", kind=str)
    #: The period of a series that the scrubber is on, from 1.
    step: int = _part(0, "period shown")
    resistance: bool = _part(False, "switch for resistance", kind=bool)
    #: The word whose row of the ranking is open.
    row: str | None = _part(None, "open row", kind=str)
    #: Which lines are offered for tagging.
    lines: str = _part("", "lines to tag", kind=str)
    #: What is sought among the documents.
    find: str = _part("", "search", kind=str)
    cut: float | None = _part(None, "cut-off", kind=float, least=-1e9)


def keys_of(table: type[Settings], *names: str) -> tuple[str, ...]:
    """The keys of the settings `names`, by default all."""
    return tuple(settings_of(table)[name].option for name in names or settings_of(table))


#: The settings of `Scoring` that an address can hold. The others would collide with those of a `View`.
SCORING = ("scorer", "rule", "voice", "names")
KEYS = {
    described.option: described
    for table, names in (
        (View, ()),
        (Lines, ()),
        (Training, ()),
        (Scoring, SCORING),
        (Listing, ()),
        (Keying, ("trend", "terms")),
        (Place, ()),
    )
    for name, described in settings_of(table).items()
    if (name in names or not names) and name != "model"
}
WHEN = (*keys_of(Comparison), "subcorpus")
#: These say which words are compared in which periods, and these what is drawn.
SUBJECT = ("word", *WHEN)
DRAWN = ("word", "subcorpus", *keys_of(View))
#: These bear on a verdict.
JUDGED = ("method", "voice")
#: These choose among a word's sentences.
FILTERS = ("of", "beside", "within", "sense", "sort", "fold", "page", "open", "start")
_ABOUT_THE_WORD = (
    *(key for key in FILTERS if key not in ("sort", "fold")),
    "senses",
    "lines",
    "plot",
    "hide",
    "expand",
    "chosen",
    "quotes",
)

#: For assets/shared/address.mjs. A change to a key `clears` others, unless it gives them too.
RULES = {
    "drawn": DRAWN,
    "redraws": ("word", "subcorpus", "period", "arrangement", "layout", "size"),
    "regroups": ("communities",),
    "clears": {
        "word": _ABOUT_THE_WORD,
        "split": ("period", "step", "quotes"),
        "period": ("split", "step", "quotes"),
        "subcorpus": ("split", "period", "step", "quotes", "within", "page"),
        **dict.fromkeys(("trend", "terms", "find", "lines"), ("page",)),
        "chosen": ("quotes",),
        "open": ("start",),
        "senses": ("sense", "page"),
        **dict.fromkeys(("within", "beside", "sense", "sort", "fold"), ("page",)),
        **dict.fromkeys(keys_of(Scoring, "scorer", "rule", "voice"), ("cut", "by", "ascending")),
    },
}


class Address:
    """The query of a URL. What is wrong in it raises an error when that part is read."""

    def __init__(self, corpus: Corpus, query: str, notebook: Notebook | None = None) -> None:
        self._corpus, self._notebook = corpus, notebook
        self.given = {key: values[:_LONGEST_LIST] for key, values in parse_qs(query).items()}

    @cached_property
    def corpus(self) -> Corpus:
        given = self._value("subcorpus")[:MAX_PERIODS]
        return within(self._corpus, self._notebook.filters(given) if self._notebook else given)

    def _value(self, key: str) -> Any:
        values = self.given.get(key)
        return KEYS[key].check(values if KEYS[key].is_list or not values else values[-1])

    def read(self, table: type[Table], *names: str) -> Table:
        """The settings `names`, by default all."""
        values = {
            name: self._value(settings_of(table)[name].option)
            for name in names or settings_of(table)
            if name != "model"
        }
        return table(**values | (self._method(is_ranking=table is Scoring) if "scorer" in values else {}))

    def _method(self, *, is_ranking: bool) -> dict[str, Any]:
        """A corpus that has been read is judged by that reading. No address can name a model, or start a download."""
        model = read_with(self._corpus)
        scorer = self._value("method") if "method" in self.given or not model else CONTEXT
        if scorer == CONTEXT and (is_ranking or model or Model().is_here):
            return {"scorer": CONTEXT, "model": model and model.given}
        return {"scorer": scorer if is_ranking else COMPANY}

    @cached_property
    def place(self) -> Place:
        return self.read(Place)

    @property
    def words(self) -> tuple[str, ...]:
        words = [word for typed in self._value("word") for word in split_query(self._corpus, typed)]
        return tuple(dict.fromkeys(words or opening_words(self._corpus)[:1]))

    @cached_property
    def view(self) -> View:
        """Within what a page can draw."""
        view = self.read(View)
        most = _SERIES_APART_CAP if view.arrangement == "apart" and len(view.periods) > 2 else DISPLAY_CAP
        return replace(
            view,
            words=self.words,
            expand=view.expand[:_MOST_EXPANDED],
            max_nodes=min(view.max_nodes or most, most),
            rank=min(view.rank, DISPLAY_CAP),
            links=min(view.links, _MOST_LINKS),
        )

    @property
    def periods(self) -> tuple[Period, ...]:
        return timeline(self.corpus).periods(self.read(Comparison).when)

    @property
    def target(self) -> Target:
        return resolve(self._corpus, self.place.of or self.view.words[0])

    def mend(self, keys: Iterable[str]) -> list[LexidriftError]:
        """Leave out those of `keys` that cannot be shown, and give the reasons."""
        problems: list[LexidriftError] = []

        def check(read: Any, *faulty: str) -> None:
            try:
                read()
            except LexidriftError as error:
                problems.append(error)
                for key in faulty:
                    self.given.pop(key, None)

        for key in keys:
            check(lambda key=key: self._value(key), key)
        check(lambda: self.corpus, "subcorpus")
        check(lambda: self.periods, *keys_of(Comparison))
        check(lambda: voice_field(self._corpus, self._value("voice")), "voice")
        if len(self.words) > MAX_TARGETS:
            problems.append(LexidriftError(f"Only the first {MAX_TARGETS} words are shown."))
            self.given["word"] = [f'"{word}"' for word in self.words[:MAX_TARGETS]]
        check(lambda: [resolve(self._corpus, word) for word in self.words], "word", *_ABOUT_THE_WORD)
        return problems
