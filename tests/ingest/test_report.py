"""The report of a build."""

from tests.ingest.test_readers import build
from tests.programs import python, run, write


def test_each_entry_names_its_document_once(tmp_path):
    write(
        tmp_path, {"a": "The king came.", "the": "The king came.", "more/empty.txt": "", "more/b.txt": "Go."}
    )
    corpus = build([tmp_path / name for name in ("a", "the", "more")], tmp_path)
    printed = run("info", corpus.folder, "--report").stdout.splitlines()
    assert "  the: the same words as a" in printed
    assert "  more/empty.txt holds no words. Check it, or leave it out." in printed


def test_reading_a_report_loads_no_reader():
    script = "import sys, explorer.ingest.report; print('explorer.ingest.inputs.readers' in sys.modules)"
    assert python(script).stdout == "False\n"
