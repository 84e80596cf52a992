"""HTML, and the formats that are made of it: hOCR and EPUB."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote

from explorer.errors import LexidriftError, damage_to
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context, check_parsable, whole_text
from explorer.ingest.inputs.readers.prose import documents_in
from explorer.ingest.inputs.readers.trees import parsed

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
    for node in page.css(".ocrx_word"):
        node.insert_after(" ")
    for node in page.css(".ocr_line"):
        node.insert_after("\n")
    for node in page.css("br"):
        node.replace_with("\x1f")
    # In HTML an empty line means nothing, but to the sentence splitter it ends a paragraph.
    text = re.sub(
        r"[ \t\r\n]+", lambda space: "\n" if "\n" in space[0] else " ", page.body.text() if page.body else ""
    )
    return text.replace("\x1e", "\n\n").replace("\x1f\n", "\n").replace("\x1f", "\n"), fields


def read_html(file: File, context: Context) -> Iterator[Document]:
    return documents_in(file.name, context, *html_parts(whole_text(file)))


def read_epub(file: File, context: Context) -> Iterator[Document]:
    """Its own date is the e-book's, so it is not used."""
    check_parsable(file)
    with damage_to(file.name), zipfile.ZipFile(file.path) as book:
        if "META-INF/rights.xml" in book.namelist():
            raise LexidriftError(f"{file.name} is locked against copying. Use a copy that is not.")
        path = parsed(book.read("META-INF/container.xml"), file.name).find(".//{*}rootfile").get("full-path")
        package = parsed(book.read(path), file.name)
        places = {item.get("id"): unquote(item.get("href")) for item in package.iter("{*}item")}
        chapters = [
            book.read(posixpath.normpath(posixpath.join(posixpath.dirname(path), places[item.get("idref")])))
            for item in package.iter("{*}itemref")
            if item.get("linear") != "no"
        ]
    # As HTML, an empty <title/> or <script/> would swallow the rest.
    pages = (
        re.sub(r"<(title|script|style)\b[^<>]*/>", "", file.decoding.text(each, file.name))
        for each in chapters
    )
    fields = {
        key: package.findtext(f".//{{*}}{tag}", "")
        for key, tag in (("title", "title"), ("author", "creator"))
    }
    return documents_in(file.name, context, "\n\n".join(html_parts(page)[0] for page in pages), fields)
