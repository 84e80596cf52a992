"""Bringing a notebook of format 1 up to date. It knew sentences by number."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from explorer.corpus.identities import sentence_identity
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.errors import LexidriftError
from explorer.notebook.entries import Entry
from explorer.reading.concordance import citation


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
