"""HTML, and XML parsed so that it can load nothing from outside."""

import re
from collections.abc import Iterator

from explorer.errors import LexidriftError
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context, whole_text
from explorer.ingest.inputs.readers.tei import read_tei

_BLOCKS = "p,div,h1,h2,h3,h4,h5,h6,li,dt,dd,td,th,blockquote,pre,section,article,header,footer,figcaption,caption,hr"
_NOT_TEXT = ["script", "style", "noscript", "template", "nav", "svg", "select", "button", "iframe"]
_META = {
    "author": ("author", "dc.creator", "dcterms.creator", "citation_author"),
    "date": (
        "date",
        "dc.date",
        "dcterms.date",
        "dcterms.created",
        "dcterms.issued",
        "dc.date.issued",
        "citation_date",
        "citation_publication_date",
        "article:published_time",
    ),
}


def html_parts(html: str) -> tuple[str, dict[str, str]]:
    """The body's text with an empty line between blocks, and the head's title, author and date."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    stated = {
        (tag.attributes.get("name") or tag.attributes.get("property") or "").lower(): tag.attributes.get(
            "content"
        )
        for tag in page.css("meta")
    }
    fields = {"title": title.text()} if (title := page.css_first("head > title")) else {}
    fields |= {key: next(filter(None, map(stated.get, names)), "") for key, names in _META.items()}
    page.strip_tags(_NOT_TEXT)
    for node in page.css("sup"):
        if re.fullmatch(
            r"[\s\d,*†‡\[\]()]+", node.text()
        ):  # A footnote's mark is no part of the word before it.
            node.replace_with("")
    for node in page.css(_BLOCKS):
        node.insert_before("\x1e")
        node.insert_after("\x1e")
    for node in page.css("br"):
        node.replace_with("\x1f")
    # In HTML an empty line means nothing, but to the sentence splitter it ends a paragraph.
    text = re.sub(
        r"[ \t\r\n]+", lambda space: "\n" if "\n" in space[0] else " ", page.body.text() if page.body else ""
    )
    return text.replace("\x1e", "\n\n").replace("\x1f\n", "\n").replace("\x1f", "\n"), fields


def read_html(file: File, context: Context) -> Iterator[Document]:
    yield context.document(file.name, *html_parts(whole_text(file)))


def read_xml(file: File, context: Context) -> Iterator[Document]:
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(whole_text(file).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = next((entry.message.strip() for entry in parser.error_log.filter_from_errors()), error.msg)
        raise LexidriftError(
            f"{file.name}, line {error.lineno}, is not well-formed XML: {cause}. Mend it there."
        ) from None
    kind = etree.QName(root).localname
    if kind == "html":
        yield from read_html(file, context)
    elif kind.lower().startswith("tei"):
        yield from read_tei(root, file, context)
    else:
        raise LexidriftError(
            f"{file.name} is XML, but not TEI: its root is <{kind}>. Convert it to TEI or plain text."
        )
