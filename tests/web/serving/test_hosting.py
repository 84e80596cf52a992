"""What a visitor can and cannot do to a published site."""

import json
import shutil
import socket
import threading
import urllib.error
import urllib.request
from dataclasses import replace

import pytest

import explorer
from explorer import LexidriftError
from explorer.web.app import FEATURES
from explorer.web.changes import scoring
from explorer.web.network import standing
from explorer.web.serving.bounds import VISITOR
from explorer.web.serving.hub import create_hub
from explorer.web.serving.jobs import UNEXPECTED, Jobs
from explorer.web.serving.server import checked_prefix
from explorer.web.serving.site import MAX_REQUEST_BYTES, create_site
from explorer.web.shared import panel
from tests.browser.driver import serving
from tests.pages import Page, arguments_of
from tests.programs import run


@pytest.fixture(scope="module")
def own(demo, tmp_path_factory):
    folder = shutil.copytree(demo.folder, tmp_path_factory.mktemp("hosted") / "private-folder")
    owner = Page.of_owner(corpus := explorer.open_corpus(folder))
    owner.data("notebook-write", id="n", note="my secret", revision=0, writer="tab", keystroke=1)
    card = arguments_of(owner.reply("senses", "word=energy"), "editSense")[1]
    owner.data("edit-senses", "word=energy", kind="describe", sense=card["key"], name="my secret")
    return corpus


@pytest.fixture(scope="module")
def visitor(own):
    return Page(create_site([own]).test_client())


def test_nothing_can_be_written_and_only_named_corpora_are_seen(visitor, own):
    owner, client = Page.of_owner(own), visitor.client
    names = [each.name for feature in FEATURES for each in feature.panels]
    open_to_all = {name for name in [*names, "cancel"] if visitor.post(name).status_code != 404}
    assert open_to_all == {
        *(
            "scene",
            "standing",
            "resistance",
            "evidence",
            "embeddings",
            "structure",
            "changes",
            "finding",
            "review",
            "vocabulary",
            "successors",
            "frequencies",
        ),
        *(
            "history",
            "senses",
            "differences",
            "lines",
            "places",
            "keep-sentence",
            "keep-view",
            "notebook-page",
            *("senses-tagging", "senses-sample", "senses-shares", "tags", "edit-senses"),
            "upgrade",
        ),
    }
    assert owner.data("notebook-entries")[0]["note"] == "my secret"
    assert owner.client.get("/corpus/demo/").status_code == 200
    for path in ("/corpus/demo/", "/corpus/_opened/", "/assets/../pyproject.toml", "/assets/%2e%2e/app.py"):
        assert client.get(path).status_code == 404
    assert client.post("/ask/export", data=b" " * (MAX_REQUEST_BYTES + 1)).status_code == 413


def test_the_owners_notes_and_paths_stay_private(visitor, own):
    def replies(page):
        query = "word=energy&tab=senses"
        return [
            page.text("senses", query),
            page.text("senses-shares", query),
            *(page.export("senses", "csv", query, command=wanted).text for wanted in (False, True)),
            page.text("keep-view", query, what="senses"),
        ]

    def leaks(text):
        return "my secret" in text or "private-folder" in text

    assert all(map(leaks, replies(Page(create_hub(own).test_client()))))
    assert not any(
        map(
            leaks, [*replies(visitor), visitor.client.get("/").text, visitor.client.get("/_dash-layout").text]
        )
    )


@pytest.mark.parametrize(
    ("query", "targets", "refusal"),
    [
        ("method=procrustes", "", "visitors cannot train"),
        ("method=consensus", "", "visitors cannot train"),
        ("method=resistance", "", "takes a list"),
        ("", "\n".join(f"w{n}" for n in range(201)), "Up to 200 listed words"),
        ("", "\n".join(f"of w{n}" for n in range(9)), "up to 8 phrases"),
    ],
)
def test_costly_rankings_are_refused(visitor, query, targets, refusal):
    assert refusal in visitor.reply("changes", query, targets=targets, go=True)["failure"]


def test_a_request_is_bounded_whatever_it_asks(visitor, own, monkeypatch):
    scene = visitor.data(
        "scene", "word=the&order=3&rank=999999&links=999&max_nodes=999999&min_ppmi=0&min_pair_count=1"
    )
    assert len(scene["rows"]) == scene["settings"]["rank"] == 250 and scene["settings"]["links"] == 20
    assert "visitors cannot train" in visitor.text("embeddings", "word=war&method=cca", go=True)
    assert not list(own.index.glob("cache/skipgram*"))
    assert "too many to export" in visitor.export("lines", "xlsx", "word=the").json["failure"]

    monkeypatch.setattr(panel, "VISITOR", replace(VISITOR, pairs=1_000, sorted_lines=100))
    assert "too many to sort" in visitor.text("lines", "word=war&sort=left")
    assert "too large" in visitor.text("resistance", "word=war")
    assert "too large" in visitor.text("structure", "word=war&path=war&path=oil")


def test_a_visitor_sees_no_job_of_anothers(visitor, monkeypatch):
    release, score_words = threading.Event(), scoring.score_words
    monkeypatch.setattr(
        scoring, "score_words", lambda *given, **named: release.wait(20) and score_words(*given, **named)
    )
    assert visitor.reply("changes", targets="war\npeace", page="1")["pending"]
    assert "Scoring" in str(visitor.reply("activity", page="1"))
    assert visitor.reply("activity", page="2")["content"] == []
    release.set()
    assert "of 2 words changed" in visitor.text("changes", targets="war\npeace", page="1")


def test_waiting_jobs_are_limited():
    jobs, release = Jobs(), threading.Event()
    with pytest.raises(LexidriftError, match="busy"):
        for number in range(100):
            jobs.start(number, "Waiting", lambda _: release.wait(20))
    release.set()


def test_the_owners_app_is_not_for_proxies_or_frames(own):
    client = create_hub(own).test_client()
    assert client.get("/").headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    assert "--public" in client.get("/", headers={"X-Forwarded-For": "192.0.2.1"}).text
    for origin in ("null", "http://localhost:1", "https://elsewhere.example"):
        assert client.post("/ask/notebook-entries", json={}, headers={"Origin": origin}).status_code == 403


def test_mistakes_in_publishing_are_named(demo, own):
    assert [checked_prefix(each) for each in ("", "/", "a", "/a/b.c/")] == ["", "", "/a", "/a/b.c"]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, message in (
            (["--prefix", "//x/../y"], "not a path prefix"),
            (["demo", own.folder], "Add --public"),
            (["--public", "--port", taken.getsockname()[1]], "is not free"),
        ):
            assert message in run("serve", *arguments).stderr


def test_absurd_places_and_long_texts_cost_nothing(visitor):
    far = {"x": 1e300, "y": 1e300, "side": "shared", "shown": False}
    reply = visitor.text("scene", "word=power", memory={"power_c1": far, "power_c2": far})
    assert "e+300" not in reply and "e300" not in reply and "power_c2" in reply
    assert "up to 2,000 characters" in visitor.text("scene", f"period={'+' * 3_000}x&period=1900")
    wanted = {"sentence": "", "words": ["power" + " " * 3_000]}
    assert "up to 2,000 characters" in visitor.text("keep-sentence", **wanted)


def test_a_ranking_that_was_pushed_out_still_exports(visitor):
    assert "army," in visitor.export("changes", "csv", targets="navy\narmy").text


def test_an_address_does_not_depend_on_the_order_of_the_corpora(pair):
    corpora = [pair(["a b"], ["a c"], name=name) for name in ("Речи", "Письма")]
    layouts = [create_site(each).test_client().get("/_dash-layout").text for each in (corpora, corpora[::-1])]
    assert len({json.loads(json.loads(layout)["props"]["data-about"])["notebook"] for layout in layouts}) == 2


def test_a_panel_that_fails_says_so_and_shows_no_internals(visitor, monkeypatch):
    monkeypatch.setattr(standing, "verdict_on", None)
    reply = visitor.post("standing", "word=power")
    assert (reply.status_code, reply.json) == (500, {"failure": UNEXPECTED})


def test_a_taken_port_is_passed_over_and_a_foreign_host_refused(demo):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        serving("demo", port=taken.getsockname()[1]) as address,
    ):
        assert int(address.rstrip("/").split(":")[-1]) > taken.getsockname()[1]
        with urllib.request.urlopen(address) as reply:
            assert reply.headers["Server"] == "waitress"
        with pytest.raises(urllib.error.HTTPError, match="400"):
            urllib.request.urlopen(urllib.request.Request(address, headers={"Host": "elsewhere.example"}))
