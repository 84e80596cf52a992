"""Documents' fields: those that their files state, and those made from their names."""

import re
from collections.abc import Sequence

from explorer.errors import LexidriftError
from explorer.ingest.inputs.columns import plain_name
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File, bare_name

Found = Sequence[tuple[File, Document]]
_PART = re.compile(r"([^\W_]+|\*)")
_NUMBER = r"[-+]?\d+(?:\.0)?"
_MOST_PARTS = 12


def field_names(found: Found) -> list[str]:
    return list(dict.fromkeys(name for _, document in found for name in document.metadata))


def values_of(found: Found, column: str) -> list[str]:
    spellings = [column, *(name for name in field_names(found) if plain_name(name) == plain_name(column))]
    return [next(filter(None, map(document.metadata.get, spellings)), "") for _, document in found]


def fields_in_names(names: Sequence[str], example: str) -> list[dict[str, str]]:
    """`example` is a name with each part replaced by its field or by *, as in country_session_year.

    It may start with folders. A name that does not fit it has no fields.
    """
    pieces = _PART.split(_stem(example.strip(), example.count("/")))
    parts, marks = pieces[1::2], [*map(re.escape, pieces[::2])]
    if not 0 < len(parts) <= _MOST_PARTS or not all(marks[1:-1]) or not set(parts) - {"*"}:
        raise LexidriftError(f"“{example}” names no fields. For QAT_63_2008.txt, give: country_session_year")
    stems = [_stem(name, example.count("/")) for name in names]

    def matches(kinds: Sequence[str]) -> list[re.Match[str] | None]:
        pattern = re.compile(
            "".join(f"{mark}({kind})" for mark, kind in zip(marks, kinds, strict=False)) + marks[-1]
        )
        return [pattern.fullmatch(stem) for stem in stems]

    # The names with just that many parts show which are numbers. Those then tell South_Africa_63 where to break.
    inner = f"[^/{re.escape(''.join(pieces[::2]))}]+"
    plain = [found.groups() for found in matches([f"{_NUMBER}|{inner}"] * len(parts)) if found]
    numeric = [
        bool(plain) and all(re.fullmatch(_NUMBER, each[at]) for each in plain) for at in range(len(parts))
    ]
    # Only one part may take up the slack, so that no name fits in two ways.
    loose = max((at for at, is_number in enumerate(numeric) if not is_number), default=None)
    kinds = [
        _NUMBER if is_number else "[^/]+" if at == loose else inner for at, is_number in enumerate(numeric)
    ]
    found = [
        {part: value for part, value in zip(parts, each.groups(), strict=True) if part != "*"} if each else {}
        for each in matches(kinds)
    ]
    if not any(found):
        raise LexidriftError(f"No name has the shape of “{example}”. The first is {stems[0]}.")
    return found


def _stem(name: str, folders: int) -> str:
    return "/".join([*name.split("/")[-1 - folders : -1], bare_name(name)])
