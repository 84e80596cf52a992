"""Corpora as earlier releases stored them."""

import json


def as_format_1(folder):
    """Format 2 only added to format 1, so what it added is taken away."""
    fields = json.loads((folder / "corpus.json").read_bytes()) | {"version": 1}
    for name in ("identity", "checksums", "stop_list"):
        del fields[name]
    del fields["files"]["printings.bin"]
    (folder / fields["index"] / "printings.bin").unlink()
    (folder / "corpus.json").write_text(json.dumps(fields))
    (folder / fields["index"] / "verified.json").unlink()
