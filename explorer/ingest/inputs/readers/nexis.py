"""Nexis exports: the older kind, with “1 of 4 DOCUMENTS”, and Nexis Uni's, with “End of Document”."""

import re

_NUMBERED = re.compile(r"(?m)^[ \t]*(?:\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+)\s*$")
_ENDED = re.compile(r"(?m)^[ \t]*End of Document\s*$")
_BEFORE = "byline|section|length|dateline|highlight|headline|edition|source|autor|rubrik|länge"
_AFTER = (
    "load-date|language|publication-type|document-type|journal-code|graphic|subject|geographic|industry|person"
    "|company|organization|ticker|country|state|city|url|correction|correction-date|update|sprache|publikationstyp"
)
_LABEL = re.compile(rf"(?is)({_BEFORE}|({_AFTER})):\s*(.*)")
_CLOSING = re.compile(r"Classification$|Graphic$|Copyright (?:© ?)?\d{4}")
_DATE = re.compile(r"(?:\w+,? )?(\w+\.? \d\d?, ?\d{4}|\d\d?\.? \w+ \d{4})|(\w+,? \d{4})$")


def articles(text: str) -> list[tuple[dict[str, str], str]]:
    """Each article's fields and text, or none if this is no export."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if ("DOCUMENT" in text or "Dokument" in text) and len(parts := _NUMBERED.split(text)) > 1:
        return [_article(part) for part in parts[1:]]
    if "End of Document" in text and "Load-Date:" in text:
        return [_article(part) for part in _ENDED.split(text)[:-1]]
    return []


def _article(text: str) -> tuple[dict[str, str], str]:
    # A PDF has no empty lines, so each line of it stands alone.
    parting = "\n\n" if re.search(r"\n\s*\n", text.strip()) else "\n"
    blocks = [
        each.strip() for each in re.split(r"\n\s*\n" if parting == "\n\n" else "\n", text) if each.strip()
    ]
    if is_uni := "Body" in blocks:
        start = blocks.index("Body")
    else:
        start = next(
            (place for place, block in enumerate(blocks) if _label(block, False)), min(len(blocks), 3)
        )
    head = blocks[:start]
    dates = [
        (place, found)
        for place, block in enumerate(head)
        if not _CLOSING.match(block) and (found := _DATE.match(block))
    ]
    # A cover sheet may come first in the newer kind, which has its title above the date.
    place, date = dates[-1 if is_uni else 0] if dates else (0, None)
    title = head[max(place - 2, 0) :][:1] if is_uni else head[place + 1 :]
    fields = {
        "title": " ".join(title),
        "source": head[place - 1] if place else "",
        "date": (date[1] or date[2]) if date else "",
    }
    body, is_closed = list(title), False
    for number, block in enumerate(blocks[place:], place):
        if label := _label(block, is_uni and (number < start or is_closed or block.startswith("Load-Date"))):
            is_closed |= bool(label[2] and number > start)
            if not label[2] and label[1].lower() != "length":
                fields[label[1].lower()] = label[3]
        elif number > start and _CLOSING.match(block):
            is_closed = True
        elif number >= start + is_uni and not is_closed:
            body.append(block)
    return fields, parting.join(body)


def _label(block: str, in_any_case: bool) -> re.Match[str] | None:
    found = _LABEL.match(block)
    return found if found and (in_any_case or found[1].isupper()) else None
