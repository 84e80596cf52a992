"""Placing documents in groups: by a field, by folder, by file or by input."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.ingest.inputs.columns import find_column, no_such_column
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.fields import Found, field_names, values_of
from explorer.ingest.inputs.files import File, bare_name, natural_order

#: Sources of groups that are not columns.
FOLDER, FILE = "folder", "file"

# The alphabet would put after before before.
_EARLIER = re.compile(r"(?i)(before|pre|early|earlier|old|older|past|then)(?![a-z])|prewar")
_LATER = re.compile(r"(?i)(after|post|late|later|new|newer|modern|now)(?![a-z])|postwar")


def are_ordered(groups: Sequence[str]) -> bool:
    """Whether their names say that one follows another."""
    return all(any(map(str.isdigit, group)) for group in groups) or any(
        _EARLIER.match(group) or _LATER.match(group) for group in groups
    )


def grouped(found: Found, group_by: str | None, *, reverse: bool) -> tuple[list[Document], str]:
    """The documents in the order of their groups, and where those come from, in words."""
    if column := group_by and find_column(group_by, field_names(found)):
        groups, source = (
            [value or f"no {column}" for value in values_of(found, column)],
            f"groups in “{column}”",
        )
    elif group_by == FILE:
        groups, source = [bare_name(file.name) for file, _ in found], "files"
    elif group_by not in (None, FOLDER):
        raise no_such_column(
            "The input", f"column “{group_by}”", [FILE, FOLDER, *field_names(found)], "group_by"
        )
    elif not group_by and len({file.group for file, _ in found}) > 1:
        groups, source = [file.group for file, _ in found], "the order of the inputs"
    else:
        groups, source = _folders([file for file, _ in found]), "folders"
    order = list(dict.fromkeys(groups))
    if column and all(any(map(str.isdigit, group)) for group in order):
        order.sort(key=natural_order)
    order.sort(key=lambda group: bool(_LATER.match(group)) - bool(_EARLIER.match(group)))
    if not column:  # Names only order what is inside an input. The inputs stay in the order given.
        inputs: dict[str, int] = {}
        given: dict[str, int] = {}
        for (file, _), group in zip(found, groups, strict=True):
            given.setdefault(group, inputs.setdefault(file.group, len(inputs)))
        order.sort(key=lambda group: given[group])
    places = {group: number for number, group in enumerate(order[::-1] if reverse else order)}
    field = column or group_by  # As a field, a group can be filtered by, and corrected.
    documents = [
        replace(
            document,
            group=group,
            metadata={**document.metadata, field: group} if field else document.metadata,
        )
        for (_, document), group in zip(found, groups, strict=True)
    ]
    return sorted(documents, key=lambda document: places[document.group]), source


def _folders(files: list[File]) -> list[str]:
    """Each file's folder, at the first level where they differ."""
    paths = [file.name.split("/")[:-1] for file in files]
    for level in range(max(map(len, paths))):
        if len({parts[level] for parts in paths if len(parts) > level}) > 1:
            return [parts[level] if len(parts) > level else "other files" for parts in paths]
    return [file.group for file in files]
