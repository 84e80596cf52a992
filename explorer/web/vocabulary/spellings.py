"""Merging spellings, and undoing that."""

from dataclasses import dataclass
from functools import partial

from dash import html

import explorer
from explorer.corpus.comparison import Comparison
from explorer.errors import LexidriftError
from explorer.reading.vocabulary.spellings import spelling_table
from explorer.web.shared.actions import action_button
from explorer.web.shared.address import WHEN
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.vocabulary.frequencies import PLOTTED, plotted

_MOST_OFFERED = 12
_PATIENCE_SECONDS = 90


def _show(visit: Visit) -> Reply:
    table, targets = spelling_table(visit.corpus, visit.address.read(Comparison)), plotted(visit)
    merged, offered = table.filter("merged").rows(), table.filter(merged=False).rows()
    if len(words := [each.lemma for each in targets if each.lemma is not None]) == len(targets) == 2:
        offered.insert(0, (visit.corpus.vocabulary[max(words)], visit.corpus.vocabulary[min(words)], False))
    items = [
        html.Li(
            [
                f"{spelling} counts as {word}"
                if is_merged
                else action_button(
                    f"{spelling}, {word}",
                    "change",
                    {"plot": [spelling, word]},
                    className="word-link",
                    title="Plot both",
                ),
                action_button(
                    "Undo" if is_merged else f"Merge as {word}",
                    "merge",
                    {"spelling": spelling, "word": None if is_merged else word},
                    className="link",
                ),
            ]
        )
        for spelling, word, is_merged in (*merged, *list(dict.fromkeys(offered))[:_MOST_OFFERED])
    ]
    more = f" These are the first {_MOST_OFFERED} of {len(offered):,}." * (len(offered) > _MOST_OFFERED)
    advice = f"Near spellings whose use swaps. Merged, they are one word everywhere. To merge any two, plot them.{more}"
    return Reply([html.H3("Spellings"), html.P(advice, className="help"), html.Ul(items)])


@dataclass(frozen=True)
class _Merger:
    spelling: str
    word: str | None


def _merge(visit: Visit) -> Reply:
    wanted = visit.asks(_Merger)
    work = partial(explorer.merge_spellings, visit.whole, wanted.spelling, wanted.word)
    # The page waits, since it must then be loaded again.
    job = visit.audience.jobs.start(
        (_merge, visit.whole.index, wanted),
        "Counting again",
        lambda progress: work(progress=progress) and None,
        retry=True,
    )
    job.finished.wait(_PATIENCE_SECONDS)
    if job.failure or not job.finished.is_set():
        raise LexidriftError(
            job.failure
            or "This corpus is large, so it is still being counted. Reload the page when that is done."
        )
    return Reply()


PANEL = Panel("spellings", _show, (*WHEN, *PLOTTED), owner_only=True)
MERGE = Panel("merge", _merge, owner_only=True)
