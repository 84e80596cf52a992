"""Bringing a notebook of format 1 up to date. It knew sentences by number, and senses by their automatic names."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np

from explorer.corpus.identities import sentence_identity, use_identities
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve, sentences_with
from explorer.errors import LexidriftError
from explorer.notebook.entries import Entry
from explorer.reading.concordance import citation
from explorer.reading.senses import Naming, Part, find_senses
from explorer.reading.settings import MOST_SENSES
from explorer.reading.trace import ByCounts


def upgraded_entry(corpus: Corpus, entry: Entry) -> Entry:
    """`entry` has its content as it was stored. What cannot be read is left as it is."""
    with suppress(LookupError, TypeError, ValueError):
        upgrade = {"sentence": _star, "view": _view, "note": _note}[entry.kind]
        return replace(entry, content=upgrade(corpus, dict(entry.content)))
    return entry


def _note(corpus: Corpus, content: dict[str, Any]) -> dict[str, Any]:
    return {key: str(value) for key, value in content.items()}


def _star(corpus: Corpus, content: dict[str, Any]) -> dict[str, Any]:
    sentence = content.pop("sentence")
    if content["fingerprint"] != corpus.manifest.fingerprint:
        sentence, text = None, "".join(piece for piece, _ in content["pieces"])
        with suppress(LexidriftError):
            holding = resolve(corpus, content["words"][0]).sentences(corpus)
            alike = holding[corpus.texts.lengths(holding) == len(text.encode())].tolist()
            same = (each for each in alike if corpus.text(each) == text)
            sentence = max(same, key=lambda each: citation(corpus, each) == content["citation"], default=None)
    return content | {"identity": "" if sentence is None else sentence_identity(corpus, sentence)}


def _view(corpus: Corpus, content: dict[str, Any]) -> dict[str, Any]:
    keys = [(key, value) for key, value in parse_qsl(content["query"]) if key != "open"]
    # After a rebuild, nobody can tell which sentence a number meant.
    if (opened := dict(parse_qsl(content["query"])).get("open")) and content[
        "fingerprint"
    ] == corpus.manifest.fingerprint:
        keys.append(("open", sentence_identity(corpus, int(opened))))
    if (table := content.get("table")) and table[0][-1] == "text":
        content["quotes"] = [
            {
                "pieces": [(text, None)],
                "citation": " · ".join(str(cell) for cell in cells if cell is not None),
            }
            for *cells, text in content.pop("table")[1:]
        ]
    return content | {"query": urlencode(keys)}


def upgraded_namings(corpus: Corpus, rows: Iterable[tuple[str, str, str]]) -> dict[str, Naming]:
    """From each word, automatic name and given name, oldest first."""
    by_word: dict[str, dict[str, str]] = {}
    for word, found, name in rows:
        by_word.setdefault(word, {})[found] = name
    namings = {word: _naming(corpus, word, names) for word, names in by_word.items()}
    return {word: naming for word, naming in namings.items() if naming}


def _naming(corpus: Corpus, word: str, names: Mapping[str, str]) -> Naming:
    # A sense that kept its own name was reset, unless another was merged into it.
    given = {
        found: name for found, name in names.items() if found != name or [*names.values()].count(name) > 1
    }
    try:
        target = resolve(corpus, word)
    except LexidriftError:
        return tuple(Part(name, "") for name in given.values())
    if not given:
        return ()
    clusterings = [
        find_senses(corpus, target, count, (), ByCounts()) for count in (None, *range(2, MOST_SENSES + 1))
    ]
    # The one that shows most of the names comes first, and gives the unnamed senses too.
    clusterings.sort(key=lambda senses: -len(given.keys() & set(senses.names)))
    clusters = [(name, senses.members(name)) for senses in clusterings for name in senses.names]
    exact = dict(reversed(clusters))
    shown = [(name, exact[found]) for found, name in given.items() if found in exact]
    hidden = [
        (name, _best_fit(corpus, target, found, clusters))
        for found, name in given.items()
        if found not in exact
    ]
    unnamed = [("", clusterings[0].members(name)) for name in clusterings[0].names]
    free, parts = clusterings[0].sentences, []
    # Where names overlap, the narrower keeps its uses.
    for name, members in [*sorted(shown, key=lambda each: len(each[1])), *hidden, *unnamed]:
        taken, free = np.intersect1d(free, members), np.setdiff1d(free, members)
        if name or len(taken):
            parts.append((len(taken), Part(name, " ".join(use_identities(corpus, taken)))))
    return tuple(part for _, part in sorted(parts, key=lambda each: -each[0]))


def _best_fit(
    corpus: Corpus, target: Target, found: str, clusters: list[tuple[str, np.ndarray]]
) -> np.ndarray:
    """For a name that a rebuild has hidden: the cluster that best fits the words of the automatic name."""
    holding = np.empty(0, np.int64)
    for word in found.split(", "):
        with suppress(LexidriftError):
            holding = np.union1d(holding, sentences_with(corpus, [target, resolve(corpus, word)]))
    if not len(holding):
        return holding
    return max(
        (members for _, members in clusters),
        key=lambda each: np.isin(each, holding).sum() / (len(each) + len(holding)),
    )
