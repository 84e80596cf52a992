"""Corpora as earlier releases stored them."""

import json


def as_format_1(folder):
    """Format 2 only added to format 1, so what it added is taken away."""
    fields = json.loads((folder / "corpus.json").read_bytes()) | {"version": 1}
    for name in ("identity", "checksums", "stop_list", "recipe", "grouped_by"):
        del fields[name]
    for name in ("printings.bin", "register.parquet"):
        del fields["files"][name]
        (folder / fields["index"] / name).unlink()
    (folder / "corpus.json").write_text(json.dumps(fields))
    (folder / fields["index"] / "verified.json").unlink()
