"""XML, parsed so that it can load nothing from outside."""

import re
from collections.abc import Callable
from typing import Any

from explorer.errors import LexidriftError, damage_to
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import check_size


def has_root(name: str) -> Callable[[str], bool]:
    def fits(opening: str) -> bool:
        first = re.search(r"<(?:[\w.-]+:)?([\w.-]+)[\s>/]", re.sub(r"(?s)<!--.*?(-->|$)", "", opening))
        return bool(first and first[1] == name)

    return fits


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def tree_of(file: File) -> Any:
    check_size(file)
    with damage_to(file.name):
        data = file.path.read_bytes()
    if file.decoding.given:
        return parsed(file.decoding.text(data, file.name).encode(), file.name, "utf-8")
    root = parsed(data, file.name)
    file.decoding.used = root.getroottree().docinfo.encoding.lower()
    return root


def parsed(data: bytes, name: str, encoding: str | None = None) -> Any:
    from lxml import etree

    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = next((entry.message.strip() for entry in parser.error_log.filter_from_errors()), error.msg)
        mend = "Name its encoding, or mend it" if "ncoding" in cause else "Mend it"
        raise LexidriftError(
            f"{name}, line {error.lineno}, is not well-formed XML: {cause}. {mend} there."
        ) from None
