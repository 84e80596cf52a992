"""Fetching, converting and running a model."""

import json
import socket
import threading
from functools import partial

import numpy as np
import pytest
from flask import Flask, request, send_from_directory
from werkzeug.serving import make_server

import explorer
from explorer.change.encoder import models
from explorer.change.encoder.conversion import convert
from explorer.change.encoder.models import Model
from explorer.change.encoder.passages import Passage, passages_of
from explorer.change.encoder.running import Encoder
from explorer.progress import CancelledError, silent
from tests.encoders import plain_vector, save_model, save_trained
from tests.naive import topic_lines
from tests.pages import Page

PASSAGES = [
    Passage("the bank of a river, in 1850.", [(4, 8), (14, 19)]),
    Passage("bank notes", [(0, 10)]),
    Passage("a bank", [(2, 6)]),
]


@pytest.mark.parametrize(
    ("family", "prefix", "first_position", "is_trained"),
    [("bert", "", 0, True), ("bert", "bert.", 0, False), ("xlm-roberta", "roberta.", 2, False)],
)
def test_vectors_at_8_bits_are_those_of_the_plain_arithmetic(
    tmp_path, family, prefix, first_position, is_trained
):
    source, trained = (
        save_model(tmp_path / "m", family, prefix),
        save_trained(tmp_path / "t") if is_trained else None,
    )
    convert(source, trained, tmp_path)
    plain = partial(plain_vector, source, first_position=first_position, prefix=prefix, trained=trained)
    expected = np.array([plain(each.text, span) for each in PASSAGES for span in each.spans])
    found = Encoder(tmp_path).vectors(PASSAGES)
    assert (np.linalg.norm(found - expected, axis=1) < 0.04 * np.linalg.norm(expected, axis=1)).all()
    np.testing.assert_allclose(Encoder(tmp_path).vectors(PASSAGES[2:]), found[3:], atol=1e-5)


def test_a_passage_has_dictionary_forms_and_is_the_same_for_any_use_in_it(demo):
    def passages(sentence, *places):
        return list(
            passages_of(demo, np.full(len(places), sentence), np.array(places), np.ones(len(places), int))
        )

    word = demo.vocabulary.require("railroad")
    for sentence in demo.postings[word][:60].tolist():
        words = demo.vocabulary.form_words[demo.tokens[sentence]].tolist()
        [alone], together = passages(sentence, words.index(word)), passages(sentence, *range(len(words)))
        assert alone.text[slice(*alone.spans[0])] == "railroad"
        assert alone.text in [each.text for each in together] and len(alone.text.split()) < 60
        marked = [each.text[slice(*span)] for each in together for span in each.spans]
        assert len(marked) == len(words) and "railroads" not in marked


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub on loopback with one small model, which stands in for ours. Gives the requests that it has had."""
    source, app, seen = save_model(tmp_path / "hub"), Flask("hub"), []
    with (source / "config.json").open("a") as file:
        file.write(" " * 3_000_000)  # Long enough to be stopped midway.

    @app.get(f"/{models.BASE}/resolve/{models.BASE_REVISION}/<name>")
    def serve(name):
        seen.append((name, request.headers.get("Range"), request.data))
        return send_from_directory(source, name)

    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.port}")
    monkeypatch.setenv("LEXIDRIFT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(models, "BASE_FINGERPRINT", models._fingerprint(source / "model.safetensors"))
    monkeypatch.setattr(models, "WEIGHTS", save_trained(tmp_path / "trained"))
    yield seen
    server.shutdown()
    server.server_close()


def test_a_download_resumes_and_happens_once(hub, tmp_path):
    def stop(stage, done):
        raise CancelledError

    with pytest.raises(CancelledError):
        Model().prepared(stop)
    assert not Model().is_here
    Model().prepared(silent)
    Model().prepared(silent)
    files = ["config.json", "config.json", "tokenizer.json", "model.safetensors"]
    assert hub == [(name, "bytes=1048575-" if n == 1 else None, b"") for n, name in enumerate(files)]
    assert (Model().source / "config.json").read_bytes() == (tmp_path / "hub" / "config.json").read_bytes()
    assert Model(str(tmp_path / "hub")).label == Model().label  # A copy of the base model gets our weights.


def test_only_the_owner_starts_a_download_and_only_by_asking(hub, pair):
    corpus = pair(topic_lines(1, "a", 600), topic_lines(2, "b", 600))
    owner, visitor, address = (
        Page.of_owner(corpus),
        Page.of_visitor(corpus),
        "method=context&model=other/one&word=moved",
    )
    assert "Download the model (1.9 GB)" in owner.text("changes")
    for page in (owner, visitor):
        assert all("in company" in page.text(panel, address) for panel in ("standing", "senses"))
    assert "Visitors cannot start that" in visitor.text("changes", address, go=True, targets="moved")
    assert "Download the model (1.9 GB)" in owner.text("changes", address) and hub == []
    owner.reply("changes", address, go=True)
    assert "Meaning in context, by LaBSE@" in owner.text("changes", address)
    assert "Meaning in context, by LaBSE@" in visitor.text("changes")


def test_a_missing_hub_or_a_wrong_model_is_explained(hub, topics, tmp_path, monkeypatch):
    def refusal(model, **others):
        with pytest.raises(explorer.LexidriftError) as raised:
            explorer.score(topics, ["moved"], **{"method": "context", "model": model} | others)
        return str(raised.value)

    assert "the hub answered 404" in refusal("nobody/nothing")
    assert "is not a folder, nor a model's name" in refusal("../../elsewhere")
    assert "Add: --method context" in refusal("a/b", method="network")
    (save_model(tmp_path / "pickled") / "model.safetensors").unlink()
    assert "lacks model.safetensors" in refusal(tmp_path / "pickled")
    (save_model(tmp_path / "other", seed=1) / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    assert "of the kind “gpt2”" in refusal(tmp_path / "other")
    (save_model(tmp_path / "cut") / "model.safetensors").write_bytes(b"short")
    assert "damaged or incomplete" in refusal(tmp_path / "cut")
    with socket.create_server(("127.0.0.1", 0)) as closed:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert f"{models.BASE_REVISION}/model.safetensors and put them into {Model().source}" in refusal(None)
