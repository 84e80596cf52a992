import gzip
import io
import subprocess
import sys
import tarfile
import zipfile

import pytest
from fpdf import FPDF

import explorer
from explorer import LexidriftError
from explorer.ingest import limits
from tests.browser.driver import ROOT
from tests.ingest.test_build import counts
from tests.programs import posix_only


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def scan():
    document = FPDF()
    document.add_page()
    return bytes(document.output())


BAD_FILES = {
    "empty.txt": (b"", "holds no words"),
    "picture.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a text file"),
    "cut.txt.gz": (gzip.compress(b"some words " * 999)[:-20], "damaged"),
    "cut.zip": (zipped({"a.txt": "words"})[:30], "damaged"),
    "scan.pdf": (scan(), "no text layer.*OCR"),
    "broken.pdf": (b"%PDF-1.4 nothing", "damaged"),
    "broken.docx": (b"not a zip", "damaged"),
    "broken.xlsx": (zipped({"a": "b"}), "damaged"),
    "broken.parquet": (b"PAR1", "damaged"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "Save it as .docx"),
    "open.xml": (b"<TEI>\n<text>\n<p></text></TEI>", "line 3, is not well-formed"),
    "other.xml": (b"<rss><item>words</item></rss>", "not TEI"),
    "cut.jsonl": (b'{"text": "a b"}\n{"text": "c', "line 2, is not valid JSON"),
    "spaces.conllu": (b"# text = a\n1 a a X _ _ _ _ _ _\n", "line 2, is not a CoNLL-U token"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_alone_is_an_error_and_among_others_is_reported(tmp_path, name):
    content, message = BAD_FILES[name]
    (folder := tmp_path / "in").mkdir()
    (folder / name).write_bytes(content)
    with pytest.raises(LexidriftError, match=f"{name}.*{message}") as raised:
        explorer.build(folder / name, tmp_path / "c")
    assert [path.name for path in tmp_path.iterdir()] == ["in"]
    (folder / "good.txt").write_text("Good words.")
    report = explorer.report(explorer.build(folder, tmp_path / "c"))
    assert report["skipped"] == [{"name": f"in/{name}", "reason": f"in/{raised.value}"}]


def test_archive_paths_and_links_stay_inside(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "secret.txt")
        archive.addfile(link)
        for name in ("../../../escaped.txt", str(tmp_path / "absolute.txt"), "__MACOSX/._a.txt"):
            member = tarfile.TarInfo(name)
            member.size = 5
            archive.addfile(member, io.BytesIO(b"words"))
    assert counts(explorer.build(tmp_path / "a.tar", tmp_path / "c")) == {"words": 2}
    assert {path.name for path in tmp_path.iterdir()} == {"secret.txt", "a.tar", "c"}


def test_xml_loads_no_outside_entity(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "tei.dtd").write_text('<!ENTITY eacute "leaked">')
    declared = f'<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}"><!ENTITY own "mine">'
    body = "<TEI><text><body><p>caf&eacute; &x; &own;</p></body></text></TEI>"
    (tmp_path / "a.xml").write_text(
        f'<!DOCTYPE TEI SYSTEM "{(tmp_path / "tei.dtd").as_uri()}" [{declared}]>{body}'
    )
    assert counts(explorer.build(tmp_path / "a.xml", tmp_path / "c")) == {"café": 1, "mine": 1}


def limited_build(source, out, limit, value):
    script = f"import resource; resource.setrlimit(resource.{limit}, ({value}, {value})); from explorer.cli import main; main()"
    command = [sys.executable, "-c", script, "build", source, "--out", out]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False, timeout=60)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "words"})


def laughs():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    return f'<!DOCTYPE TEI [<!ENTITY e0 "ha ">{entities}]><TEI><text><body>&e11;</body></text></TEI>'.encode()


def swollen_docx():
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(limits.MAX_PARSED_BYTES // 10**7 + 1):
            part.write(b" " * 10**7)
    return buffer.getvalue()


TOO_MUCH = {
    "bomb.txt.gz": (lambda: gzip.compress(b"ha " * 10**7) * 200, "times its size"),
    "deep.zip": (lambda: nested(limits.MAX_NESTING + 1), "archives deep"),
    "laughs.xml": (laughs, "not well-formed"),
    "swollen.docx": (swollen_docx, "holds over 300 MB"),
    "line.jsonl": (lambda: b"x" * (limits.MAX_LINE_CHARACTERS + 1), "has a line of over"),
    "commas.txt": (lambda: b"a," * 500_000, "words in a row"),
}


@posix_only
@pytest.mark.parametrize("name", TOO_MUCH)
def test_input_past_a_limit_is_refused_under_a_memory_cap(tmp_path, name):
    make, message = TOO_MUCH[name]
    (tmp_path / name).write_bytes(make())
    result = limited_build(tmp_path / name, tmp_path / "c", "RLIMIT_DATA", 1_500_000_000)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert name in result.stderr and message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MAX_UNPACKED_BYTES", "unpacks to over"),
        ("MAX_FILES", "holds over 3 files"),
        ("MAX_DOCUMENTS", "over 3 documents"),
    ],
)
def test_totals_are_limited(tmp_path, monkeypatch, limit, message):
    (tmp_path / "a.zip").write_bytes(
        zipped({f"{n}.txt": "words" for n in range(4)} | {"b.zip": nested(limits.MAX_NESTING - 1)})
    )
    assert explorer.build(tmp_path / "a.zip", tmp_path / "c").manifest.documents == 5
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(LexidriftError, match=message):
        explorer.build(tmp_path / "a.zip", tmp_path / "c")


@pytest.fixture
def existing(tmp_path):
    (tmp_path / "old.txt").write_text("Old words.")
    (tmp_path / "new.txt").write_text(
        " ".join(f"w{n % 997} x{n % 991}{'.' * (n % 20 == 0)}" for n in range(20_000))
    )
    return explorer.build(tmp_path / "old.txt", tmp_path / "c")


@posix_only
@pytest.mark.parametrize("room", [1_000, 400_000])
def test_a_failed_write_harms_nothing(existing, tmp_path, room):
    result = limited_build(tmp_path / "new.txt", existing.folder, "RLIMIT_FSIZE", room)
    assert "could not be written" in result.stderr and "Traceback" not in result.stderr
    assert explorer.open_corpus(existing.folder).text(0) == "Old words."
    assert {path.name for path in tmp_path.iterdir()} == {"old.txt", "new.txt", "c"}


@pytest.mark.parametrize("stage", ["Listing words", "Saving"])
def test_a_killed_build_harms_nothing_and_the_next_clears_up(existing, tmp_path, stage):
    script = f"import explorer, os, sys; explorer.build(*sys.argv[1:], progress=lambda now, _: now == {stage!r} and os._exit(9))"
    for out in (existing.folder, tmp_path / "fresh"):
        assert (
            subprocess.run(
                [sys.executable, "-c", script, tmp_path / "new.txt", out], cwd=ROOT, check=False
            ).returncode
            == 9
        )
    assert explorer.open_corpus(existing.folder).text(0) == "Old words." and not (tmp_path / "fresh").exists()
    explorer.build(tmp_path / "old.txt", existing.folder)
    assert not (tmp_path / ".c.building").exists()
