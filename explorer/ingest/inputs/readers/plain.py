"""Plain text."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context, whole_text
from explorer.ingest.inputs.readers.prose import documents_in, headed

_WHOLE_BYTES = 30_000_000
_BLOCK = 100_000


def read_plain(file: File, context: Context) -> Iterator[Document]:
    if file.path.stat().st_size <= _WHOLE_BYTES:
        yield from documents_in(file.name, context, whole_text(file))
        return
    with file.open() as rest:
        fields, text = headed(rest.read(_BLOCK))
        if fields:
            yield context.document(file.name, chain([text], iter(partial(rest.read, _BLOCK), "")), fields)
        else:  # Read in place, when its turn comes.
            yield Document(file.name, file.path, encoding=file.decoding.used)
