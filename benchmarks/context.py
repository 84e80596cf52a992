"""Measure the context scorer as `benchmarks.accuracy` does the others. It takes about an hour on two cores.

python -m benchmarks.context GOLD_FOLDER WORK_FOLDER [gold] [traps] [voices] [power] [intervals] [turns] [cliff]
"""

import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import explorer
from benchmarks import accuracy
from benchmarks.accuracy import COLUMNS, SEEDS, gold_sets, labelled, left_out, pairs_of, row, show
from explorer.change.encoder.models import Model
from explorer.change.encoder.running import encoder_in
from explorer.change.scorers import context
from explorer.change.uses.encoded import reading_of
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
    out, texts = work / "experiment", traps.texts_of(explorer.open_corpus("demo"))[::2]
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


def with_few_voices(gold, work):
    demo, out = explorer.open_corpus("demo"), work / "experiment"
    novels = (traps.dealt(accuracy.novels_in(gold), "Nothing else", out, seed + 2) for seed in SEEDS[:2])
    show("Eight novels", novels, method="context")
    talkative = traps.with_talkative_author(demo, out, 0)
    show("One talkative author", [talkative], method="context")
    show("The same, with `--voice author`", [talkative], method="context", voice="author")


@cache
def by_encoder(corpus):
    reading = reading_of(corpus, None)
    return (
        lambda target: reading.uses([target], target.sentences(corpus).astype(np.int64)).vectors,
        context.encoder_spread(traps.by_counts(corpus)[1]),
    )


if __name__ == "__main__":
    gold, work, demo = Path(sys.argv[1]), Path(sys.argv[2]), explorer.open_corpus("demo")
    encoder, out = encoder_in(Model().prepared(silent)), work / "experiment"
    encoder._model = Remembering(encoder._model)
    parts = {
        "gold": lambda: against_gold(gold, work),
        "traps": lambda: where_nothing_changed(gold, work),
        "voices": lambda: with_few_voices(gold, work),
        "power": lambda: accuracy.power(demo, out, method="context"),
        "intervals": lambda: accuracy.coverage(demo, SEEDS[:1], 50, by_encoder),
        "turns": lambda: accuracy.turning_points(demo, out, SEEDS[:1], 50, method="context"),
        "cliff": lambda: accuracy.cliff(demo, (1907, 1906, 1905, 1904), method="context"),
    }
    for part in sys.argv[3:] or parts:
        parts[part]()
