"""What a graph lacks or hides, why, and the change of settings that mends it."""

import re
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
import numpy as np

from explorer.corpus.arrays import evenly
from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.periods import timeline
from explorer.corpus.queries.forms import form_counts
from explorer.corpus.reprints import mostly_reprints
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.network.ego import Ego
from explorer.network.reprinted import reprinted
from explorer.network.separate import associations
from explorer.network.view import View
from explorer.wording import counted

#: Any large corpus has a few links that rest on reprints. From this share on, they shape the picture.
_MANY_LINKS = 0.2
_FORMS_SHOWN, _FORMS_SENTENCES = 5, 20_000


@dataclass(frozen=True)
class Note:
    text: str
    remedy: str = ""
    #: Settings by their keywords. None is the default.
    changes: dict[str, Any] = field(default_factory=dict)


def notes_on(corpus: Corpus, ego: Ego) -> list[Note]:
    notes, graph, view = [], ego.graph, ego.view
    targets = [(node, data) for node, data in graph.nodes(data=True) if data["role"] == "target"]
    targets.sort(key=lambda item: graph.graph["words"].index(item[1]["word"]))  # As the network numbers them.
    if view.when is None:
        notes.append(Note("All of this corpus is from one period, so there is nothing to compare it with."))
    else:
        scarce = [data for _, data in targets if data["sentences"] < FEW_SENTENCES]
        if len(scarce) > 2:
            listed = ", ".join(f"{data['word']} in {data['period']} ({data['sentences']})" for data in scarce)
            notes.append(Note(f"Too few sentences to show a change: {listed}."))
        else:
            notes += [_scarce(corpus, view, data) for data in scarce]
    if bare := [
        place
        for place, (node, data) in enumerate(targets)
        if data["sentences"] and not graph[node] and not graph.graph["pruned"]
    ]:
        names = [f"“{targets[place][1]['word']}” in {targets[place][1]['period']}" for place in bare]
        notes.append(_unlinked(corpus, view, bare, " or ".join(names)))
    notes += [note for word in graph.graph["words"] if (note := _on_forms(corpus, word))]
    notes += _on_reprints(corpus, ego, targets)
    if view.max_nodes and graph.graph["hidden"]:
        notes.append(_capped(graph, view, view.max_nodes))
    if (least := corpus.manifest.min_stored_pair) > (view.min_pair_count or 1):
        notes.append(
            Note(f"In a corpus this large, a link between two neighbours needs {least} shared sentences.")
        )
    if pruned := graph.graph["pruned"]:
        notes.append(
            Note(f"Pruned for having few ties: {counted(pruned, 'word')}.", "Show them", {"min_links": None})
        )
    if view.hide:
        notes.append(Note(f"Hidden by you: {', '.join(view.hide)}.", "Show them", {"hide": None}))
    return notes


def _scarce(corpus: Corpus, view: View, target: dict[str, Any]) -> Note:
    word, period, sentences = target["word"], target["period"], target["sentences"]
    if sentences:
        text = f"“{word}” is in only {counted(sentences, 'sentence')} in {period}: too few to show a change."
    else:
        text = f"“{word}” does not occur in {period}, so there is nothing to compare."
    line = timeline(corpus)
    times = line.times[corpus.sentence_documents[resolve(corpus, word).sentences(corpus)]]
    times = np.sort(times[~np.isnan(times)])
    if line.dated and isinstance(view.when, int) and len(times) >= 2 * FEW_SENTENCES:
        middle = int(times[len(times) // 2])
        if middle > times[0] and middle != view.split:
            return Note(
                text, f"Split at {line.label(middle, middle)}, midway through its uses", {"split": middle}
            )
    return Note(text)


def _on_forms(corpus: Corpus, word: str) -> Note | None:
    """What a query took, unless that is plain from the query."""
    target = resolve(corpus, word)
    if (
        target.query is None
        or len(forms := form_counts(corpus, target, evenly(target.sentences(corpus), _FORMS_SENTENCES))) < 2
    ):
        return None
    if target.lemma is None and not re.search(r"[*?\[_]", word):
        return None
    listed = ", ".join(form for form, _ in forms[:_FORMS_SHOWN])
    more = f" and {counted(len(forms) - _FORMS_SHOWN, 'other form')}" if len(forms) > _FORMS_SHOWN else ""
    return Note(f"“{word}” takes {listed}{more}.", "Choose among them", {"tab": "lines", "of": word})


def _unlinked(corpus: Corpus, view: View, bare: list[int], names: str) -> Note:
    network = associations(corpus, view.words, view.when)
    best = 0.0
    for node in network.target_nodes[bare].tolist():
        best = max(best, network.links(node, "ppmi").scores.max(initial=0))
    if not best:
        return Note(f"No word goes with {names} more often than chance would have it.")
    text = (
        f"No link to {names} has a pPMI above {view.min_ppmi:g} "
        f"and at least {counted(view.min_pair_count or 1, 'shared sentence')}."
    )
    return Note(text, "Loosen the thresholds", {"min_ppmi": None if best > 1 else 0, "min_pair_count": None})


def _on_reprints(corpus: Corpus, ego: Ego, targets: list[tuple[str, dict[str, Any]]]) -> list[Note]:
    words, links, leaning = [], 0, 0
    for node, data in targets:
        counts = [
            (ego.numbers[word], link["count"])
            for other, link in ego.graph[node].items()
            if (word := ego.graph.nodes[other]["word"]) in ego.numbers
        ]
        links += len(counts)
        if found := reprinted(corpus, resolve(corpus, data["word"]), ego.periods[data["period_number"] - 1]):
            leaning += sum(mostly_reprints(int(found.shared[word]), count) for word, count in counts)
            if mostly_reprints(found.sentences, data["sentences"]):
                words.append(
                    f"“{data['word']}” in {data['period']} ({found.sentences:,} of {data['sentences']:,} sentences)"
                )
    notes = [Note(f"Mostly reprints, each counted here: {', '.join(words)}.")] if words else []
    if leaning and leaning >= _MANY_LINKS * links:
        notes.append(Note(f"Links that rest mostly on reprints: {leaning:,} of the {links:,} to a target."))
    return notes


def _capped(graph: nx.Graph, view: View, cap: int) -> Note:
    step = graph.graph["capped_at"] or 2
    further = ", and all words further out" if step < view.order else ""
    text = (
        f"Showing the {cap:,} strongest words. "
        f"Hidden: {counted(graph.graph['hidden'], 'weaker word')} {counted(step, 'step')} out{further}."
    )
    # The longest lists that are sure to fit under the cap.
    lists, steps = len(graph.graph["periods"]) * len(graph.graph["words"]), range(1, view.order + 1)
    rank = 1
    while lists * sum((rank + 1) ** step for step in steps) <= cap:
        rank += 1
    return Note(text, f"Take {counted(rank, 'neighbour')} a word", {"rank": rank})
