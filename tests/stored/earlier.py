"""Corpora as earlier releases stored them."""

import json


def as_format_1(folder):
    """The index is the same in both formats, so only what format 2 added is taken away."""
    fields = json.loads((folder / "corpus.json").read_bytes()) | {"version": 1}
    for name in ("identity", "checksums", "stop_list"):
        del fields[name]
    (folder / "corpus.json").write_text(json.dumps(fields))
    (folder / fields["index"] / "verified.json").unlink()
