"""Our own model, which is a large download. These run only with LEXIDRIFT_TEST_MODEL=1, as they do in CI."""

import json
import os
import shutil

import numpy as np
import pytest

import explorer
from explorer.change.encoder.models import WEIGHTS, Model
from explorer.change.encoder.passages import Passage
from explorer.change.encoder.running import encoder_in
from explorer.change.uses.coordinates import unit_rows
from explorer.progress import silent
from tests.browser.driver import ROOT

real = pytest.mark.skipif(not os.environ.get("LEXIDRIFT_TEST_MODEL"), reason="It needs the model's download.")


def test_the_weights_are_small_and_come_with_their_notices():
    assert WEIGHTS.stat().st_size < 10_000_000
    assert (WEIGHTS.parent / "NOTICE").read_text().count("Princeton University") > 1


@real
def test_the_model_agrees_with_pytorch_and_tells_a_new_meaning_from_a_new_subject(demo, tmp_path):
    samples = [
        *map(json.loads, (ROOT / "tests/stored/pytorch-vectors.jsonl").read_text("utf-8").splitlines())
    ]
    encoder = encoder_in(Model().prepared(silent))
    found = unit_rows(encoder.vectors([Passage(each["text"], [each["span"]]) for each in samples]))
    assert (found * unit_rows(np.array([each["vector"] for each in samples]))).sum(axis=1).min() > 0.99
    assert found[0] @ found[1] > found[0] @ found[2] + 0.2  # Two banks for money, and a river's.
    corpus, words = (
        explorer.open_corpus(shutil.copytree(demo.folder, tmp_path / "c")),
        ["implement", "railroad"],
    )
    assert explorer.score(corpus, words)["changed"].to_list() == [1, 1]
    table = explorer.score(corpus, words, method="context")
    assert table["verdict"].to_list() == ["meaning changed", "no clear change"]
    assert table["looks_like"][1] == "subject" and table["score"].arg_max() == 0
