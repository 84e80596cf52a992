"""Word, ODT, RTF and PDF files. Their own dates say when the file was made, not the text, so they are not used."""

import re
import threading
import zipfile
from collections import Counter
from collections.abc import Iterator

from explorer.errors import LexidriftError, damage_to
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context, check_parsable, whole_text
from explorer.ingest.inputs.readers.markup import html_parts
from explorer.ingest.inputs.readers.prose import documents_in
from explorer.ingest.inputs.readers.trees import parsed

_PDFIUM = threading.Lock()  # PDFium is not thread-safe.


def read_docx(file: File, context: Context) -> Iterator[Document]:
    import mammoth

    check_parsable(file)
    with damage_to(file.name), file.path.open("rb") as stream:
        html = mammoth.convert_to_html(stream, convert_image=lambda image: []).value
    return documents_in(file.name, context, html_parts(html)[0])


def read_odt(file: File, context: Context) -> Iterator[Document]:
    from lxml import etree

    check_parsable(file)
    with damage_to(file.name), zipfile.ZipFile(file.path) as archive:
        root = parsed(archive.read("content.xml"), file.name)
    aside = ("note", "annotation", "tracked-changes", "table-of-content", "desc", "title", "binary-data")
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in aside), with_tail=False)
    for tag, space in {"s": " ", "tab": " ", "line-break": "\n", "p": "\n\n", "h": "\n\n"}.items():
        for element in root.iter(f"{{*}}{tag}"):
            element.tail = space + (element.tail or "")
    return documents_in(file.name, context, "".join(root.itertext()))


def read_rtf(file: File, context: Context) -> Iterator[Document]:
    from striprtf.striprtf import rtf_to_text

    with damage_to(file.name):
        text = rtf_to_text(whole_text(file), errors="replace")
    # It writes a character past the first 65,536 as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return documents_in(file.name, context, text.replace("\n", "\n\n"))


def read_pdf(file: File, context: Context) -> Iterator[Document]:
    import pypdfium2

    with _PDFIUM, damage_to(file.name), pypdfium2.PdfDocument(file.path) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise LexidriftError(
            f"{file.name} is a scan with no text layer. Run text recognition (OCR) on it first."
        )
    if blank > len(pages) / 4:
        context.notices.append(
            f"{file.name} has no text on {blank} of its {len(pages)} pages. They may be scans."
        )
    # PDFium marks a hyphen at the end of a line, and drops the line break.
    return documents_in(
        file.name, context, "\n".join(_without_margins(pages)).replace("\ufffe", "-\n").replace("\x02", "-\n")
    )


def _without_margins(pages: list[str]) -> list[str]:
    """Drop page numbers, and the running heads and feet: first and last lines that recur but for their numbers."""
    lines = [page.strip().splitlines() for page in pages]
    shapes = [[re.sub(r"[\d\W]+", " ", line).strip() for line in page] for page in lines]
    edges = Counter(shape for page in shapes for shape in {*page[:1], *page[-1:]})
    # Left and right pages may have different heads.
    running = {"", *(shape for shape, count in edges.items() if count >= max(3, len(pages) / 3))}
    return [
        "\n".join(
            line
            for place, line in enumerate(page)
            if 0 < place < len(page) - 1 or shape[place] not in running
        )
        for page, shape in zip(lines, shapes, strict=True)
    ]
