"""Measure the context scorer as `benchmarks.accuracy` does the others. It takes about half an hour on two cores.

python -m benchmarks.context GOLD_FOLDER WORK_FOLDER [gold] [traps] [planted]
"""

import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import explorer
from benchmarks.accuracy import COLUMNS, SEEDS, gold_sets, labelled, left_out, pairs_of, row, show
from explorer.change.encoder.models import Model
from explorer.change.encoder.running import encoder_in
from explorer.change.scorers import context
from explorer.evaluation.agreement import balanced_accuracy, spearman
from explorer.progress import silent
from tests import traps

CHOICES = {
    spearman: {"VARIETY_WEIGHT": (0, 0.5, 1), "COMPANY_WEIGHT": (0, 0.4, 0.8)},
    balanced_accuracy: {"LEAST_DISTANCE": (0.01, 0.02, 0.03, 0.04)},
}


class Remembering:
    """The deals share most of their sentences, so each is put through the model once."""

    def __init__(self, model):
        self.model, self.states = model, {}

    def forward_batch(self, rows):
        if new := [tuple(each) for each in rows if tuple(each) not in self.states]:
            found = np.asarray(self.model.forward_batch([*map(list, new)]).last_hidden_state)
            self.states.update(zip(new, found.astype(np.float16), strict=True))
        return SimpleNamespace(
            last_hidden_state=np.array([self.states[tuple(each)] for each in rows], np.float32)
        )


def against_gold(gold, work):
    sets = gold_sets(gold, work)
    for statistic, column in COLUMNS.items():
        print(
            f"\n{statistic.__name__}, of those with such labels among: {', '.join(each.name for each in sets)}"
        )
        print(
            row(
                "Left out",
                statistic,
                left_out(sets, statistic, context, CHOICES[statistic], method="context"),
            )
        )
        print(
            row("As shipped", statistic, pairs_of(labelled(sets, column, method="context"), column)),
            flush=True,
        )


def where_nothing_changed(gold, work):
    """On every second speech of the demo. A trap that respells its text is dealt once, as all must be read anew."""
    encoder, out = encoder_in(Model().prepared(silent)), work / "experiment"
    encoder._model, texts = Remembering(encoder._model), traps.texts_of(explorer.open_corpus("demo"))[::2]
    print("\n| Dealt at random, with | Words scored | Significant | Changed |")
    for trap in traps.TRAPS:
        seeds = SEEDS[:1] if "letter" in trap or "spelling" in trap else SEEDS
        show(trap, (traps.dealt(texts, trap, out, seed) for seed in seeds), method="context")
    long = traps.joined(texts, 8)
    show(
        "Eight long runs",
        (traps.dealt(long, "Nothing else", out, seed + 2) for seed in SEEDS),
        method="context",
    )


def where_the_change_is_known(gold, work):
    demo = explorer.open_corpus("demo")
    for case in ((100, 0.4, 45, (300, 900)), (12, 1, 12, (1500, 9000)), (12, 1, 12, (300, 900))):
        found = traps.planted(demo, work / "experiment", 0, *case, method="context")["changed"].sum()
        print(
            "{} documents a period, {:.0%} replaced in {} words with {} uses:".format(*case),
            found,
            flush=True,
        )


if __name__ == "__main__":
    parts = {"gold": against_gold, "traps": where_nothing_changed, "planted": where_the_change_is_known}
    for part in sys.argv[3:] or parts:
        parts[part](Path(sys.argv[1]), Path(sys.argv[2]))
