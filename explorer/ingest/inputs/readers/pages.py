"""Recognised pages, as ALTO or PAGE XML. Their own dates are those of the scan, so they are not used."""

from collections.abc import Iterator
from typing import Any

from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.trees import local_name, tree_of

_NOT_TEXT = {"header", "footer", "page-number", "signature-mark", "catch-word"}


def read_alto(file: File, context: Context) -> Iterator[Document]:
    blocks = (
        "\n".join(filter(None, map(_alto_line, block.iter("{*}TextLine"))))
        for block in tree_of(file).iter("{*}TextBlock")
        if local_name(block.getparent()) not in ("TopMargin", "BottomMargin")
    )
    yield context.document(file.name, "\n\n".join(blocks))


def _alto_line(line: Any) -> str:
    """A broken word stands whole at its first part, if the file spells it so."""
    words, is_mended = [], False
    for word in line.iter("{*}String"):
        is_mended = bool(word.get("SUBS_CONTENT")) and word.get("SUBS_TYPE", "").startswith("HypPart")
        if not is_mended:
            words.append(word.get("CONTENT", ""))
        elif word.get("SUBS_TYPE") == "HypPart1":
            words.append(word.get("SUBS_CONTENT"))
        elif (last := word.get("CONTENT", "")[-1:]) not in word.get("SUBS_CONTENT"):
            words.append(last)  # The stop after it.
    text = " ".join(words)
    return text.rstrip("-¬") + "-" if line.find("{*}HYP") is not None and not is_mended else text


def read_page(file: File, context: Context) -> Iterator[Document]:
    root = tree_of(file)
    listed = sorted(root.iter("{*}RegionRefIndexed"), key=lambda each: each.get("index", "").zfill(9))
    places = {each.get("regionRef"): place for place, each in enumerate(listed)}
    regions = sorted(root.iter("{*}TextRegion"), key=lambda region: places.get(region.get("id"), len(places)))
    texts = (_text(region, "TextLine") for region in regions if region.get("type") not in _NOT_TEXT)
    yield context.document(file.name, "\n\n".join(texts))


def _text(element: Any, part: str) -> str:
    """Each level may repeat the text of the one below."""
    own = element.findtext("{*}TextEquiv/{*}Unicode", "")
    parts = [_text(each, "Word").strip() for each in element.iterfind(f"{{*}}{part}")]
    if part == "Word":
        return own or " ".join(parts)
    return "\n".join(filter(None, parts)) or own
