"""Measure every scorer but `context` against gold labels, and the default against corpora with a known answer.

    python -m benchmarks.accuracy GOLD_FOLDER [WORK_FOLDER]

Each set in GOLD_FOLDER is a language. It has targets.txt, truth/, and uses.csv.gz or corpus1.txt.gz and corpus2.txt.gz.
Plain texts in GOLD_FOLDER/novels, eight of them, are dealt four against four.
Corpora and trained spaces are kept in WORK_FOLDER, if one is given.
"""

import sys
import tempfile
from itertools import product
from pathlib import Path
from unittest import mock

import numpy as np
import polars as pl

import explorer
from explorer.change import rules
from explorer.change.scorers import SCORERS, contrast
from explorer.evaluation.agreement import balanced_accuracy, resampled, spearman
from explorer.evaluation.labels import UNNAMED, read_labels
from tests import experiments, traps

SEEDS = (0, 1, 2)
COLUMNS = {spearman: "score", balanced_accuracy: "changed"}
#: For each measure: the constants that were chosen by it, with their module and the values to choose from.
CHOICES = {
    spearman: (contrast, {"USES_COMPARED": (20, 50, 100, np.inf)}),
    balanced_accuracy: (rules, {"TIMES_ORDINARY": (1, 1.25, 1.5, 1.75, 2)}),
}


def row(name, statistic, pairs):
    """Each set's value and their mean, with 95% bootstrap intervals."""
    values = [float(statistic(*pair)) for pair in pairs]
    draws = [resampled(statistic, *pair, seed=seed) for seed, pair in enumerate(pairs)]
    cells = [
        "{:.2f} ({:.2f}, {:.2f})".format(value, *np.nanpercentile(drawn, [2.5, 97.5]))
        for value, drawn in zip([*values, np.mean(values)], [*draws, np.mean(draws, axis=0)], strict=True)
    ]
    return f"| {name} | {' | '.join(cells)} | {sum(len(first) for first, _ in pairs)} |"


def labelled(sets, column, **settings):
    """For each set that has such labels: a table of the words that were scored."""
    truths = {folder: read_labels(folder, "truth")[UNNAMED] for folder in sets}
    return [
        explorer.score(sets[folder], folder / "targets.txt", **settings)
        .join(truth, "word", suffix="_gold")
        .drop_nulls("score")
        for folder, truth in truths.items()
        if column in truth
    ]


def pairs_of(tables, column):
    return [table.select(column, f"{column}_gold").to_numpy().T for table in tables]


def left_out(sets, statistic, module, choices, **settings):
    """Each set's results under the values that do best on the other sets."""
    column, variants = COLUMNS[statistic], []
    for values in product(*choices.values()):
        with mock.patch.multiple(module, **dict(zip(choices, values, strict=True))):
            variants.append(pairs_of(labelled(sets, column, **settings), column))
    figures = np.array([[statistic(*pair) for pair in pairs] for pairs in variants])
    best = (figures.sum(axis=1, keepdims=True) - figures).argmax(axis=0)
    return [variants[variant][place] for place, variant in enumerate(best)]


def gold_tables(sets):
    for statistic, column in COLUMNS.items():
        names = [folder.name for folder in sets if column in read_labels(folder, "truth")[UNNAMED]]
        print(f"\n{statistic.__name__}\n| Scorer | {' | '.join(names)} | Mean | Words |")
        print(
            row("`network`, language left out", statistic, left_out(sets, statistic, *CHOICES[statistic])),
            flush=True,
        )
        for method in (name for name in SCORERS if name != "context"):
            # Under the default rule, every scorer has the decisions of `network`.
            tables = labelled(sets, column, method=method, rule=None if method == "network" else "mean")
            print(row(f"`{method}`", statistic, pairs_of(tables, column)), flush=True)
        shift = pl.col("frequency_shift").abs()
        guess = (shift if column == "score" else shift > shift.mean()).alias(column)
        print(
            row(
                "Frequency",
                statistic,
                pairs_of([each.with_columns(guess) for each in labelled(sets, column)], column),
            )
        )


def show(name, corpora, **settings):
    found = zip(*(traps.false_findings(each, **settings) for each in corpora), strict=True)
    print(f"| {name} | {' | '.join(', '.join(map(str, counts)) for counts in found)} |", flush=True)


def false_findings(demo, novels, out):
    texts = traps.texts_of(demo)
    print("\n| Dealt at random, with | Words scored | Significant | Changed |")
    for trap in traps.TRAPS:
        show(trap, (traps.dealt(texts, trap, out, seed) for seed in SEEDS))
    show("One talkative author", (traps.with_talkative_author(demo, out, seed) for seed in SEEDS))
    show(
        "The same, with `--voice author`",
        (traps.with_talkative_author(demo, out, seed) for seed in SEEDS),
        voice="author",
    )
    for name, long in (("Eight long runs of speeches", traps.joined(texts, 8)), ("Eight novels", novels)):
        if long:
            show(name, (traps.dealt(long, "Nothing else", out, seed + 2) for seed in SEEDS))


def cliff(demo, firsts, **settings):
    changed = [
        explorer.score(demo, periods=[f"{first}..1912", "1970..2026"], **settings)["changed"].sum()
        for first in firsts
    ]
    print(f"\nChanged, from each of {[*firsts]} up to 1912 against 1970 on: {changed}", flush=True)


def power(demo, out, **settings):
    for case in ((100, 0.4, 45, (300, 900)), (12, 1, 12, (1500, 9000)), (12, 1, 12, (300, 900))):
        found = [traps.planted(demo, out, seed, *case, **settings)["changed"].sum() for seed in SEEDS]
        print(
            "{} documents a period, {:.0%} replaced in {} words with {} uses:".format(*case),
            found,
            flush=True,
        )


def coverage(demo, seeds, words, method):
    shares = (0.2, 0.4, 0.8, 1)
    print(f"\n| Documents a period | {' | '.join(f'{share:.0%} new' for share in shares)} | All |")
    for documents in (12, 30, 100, 300):
        held = [
            np.concatenate([traps.covered(demo, seed, documents, share, words, method) for seed in seeds])
            for share in shares
        ]
        print(
            f"| {documents} | {' | '.join(f'{each.mean():.0%}' for each in [*held, np.concatenate(held)])} |",
            flush=True,
        )


def known_answers(name, corpus, out):
    chance = [experiments.share_changed_by_chance(corpus, out, seed) for seed in SEEDS]
    fallen = pl.concat(experiments.scores_after_tenfold_fall(corpus, out, seed)["changed"] for seed in SEEDS)
    planted = [experiments.planted_senses(corpus, out, seed) for seed in SEEDS]
    print(
        f"| {name} | {max(chance):.2%} | {fallen.sum()} of {fallen.count()} "
        f"| {', '.join(f'{value:.2f}' for value in planted)} |",
        flush=True,
    )


def turning_points(corpus, out, seeds, untouched, **settings):
    errors, covered, by_chance = [], [], []
    for seed in seeds:
        built, planted = experiments.planted_turn(corpus, out, seed, 24)
        for word, (year, _) in planted.items():
            found = explorer.history(built, word, **settings).row(0, named=True)
            errors.append(found["turning_point"] and abs(found["turning_point"] - year))
            covered.append(
                bool(found["turning_point"]) and found["turning_low"] <= year <= found["turning_high"]
            )
        touched = {*planted, *(donor for _, donor in planted.values())}
        others = [
            word
            for word in experiments.random_words(built, 300, 900, untouched, seed + 9)
            if word not in touched
        ]
        by_chance += [
            explorer.history(built, word, **settings)["turning_point"][0] is not None for word in others
        ]
    near = sum(error is not None and error <= 10 for error in errors)
    print(
        f"\nOf {len(errors)} turning points, not reported: {errors.count(None)}; "
        f"within ten years: {near}; in their interval: {sum(covered)}."
    )
    print(f"Turning points in untouched words: {sum(by_chance)} of {len(by_chance)}.", flush=True)


def close_reading(corpus):
    turns = [
        explorer.history(corpus, word)["turning_point"][0]
        for word in experiments.random_words(corpus, 300, 900, 50, 0)
    ]
    print(f"Turning points in 50 random words of the demo as it is: {50 - turns.count(None)}.")
    print(
        "Purity of senses {:.2f}, by guessing {:.2f}.".format(
            *np.mean([experiments.sense_purity(corpus, seed) for seed in SEEDS], axis=0)
        )
    )


def novels_in(gold):
    return [path.read_text(errors="replace") for path in sorted(gold.glob("novels/*.txt"))]


def gold_sets(gold, work):
    sets = {}
    for folder in sorted(path.parent for path in gold.glob("*/targets.txt")):
        built, pair = work / folder.name, sorted(folder.glob("corpus?.txt.gz"))
        if not built.exists():
            explorer.build(pair or folder / "uses.csv.gz", built, tokenised=bool(pair))
        sets[folder] = explorer.open_corpus(built)
    return sets


def main(gold, work):
    sets, demo, out = gold_sets(gold, work), explorer.open_corpus("demo"), work / "experiment"
    turning_points(demo, out, SEEDS, 100)
    close_reading(demo)
    cliff(demo, range(1912, 1900, -1))
    power(demo, out)
    coverage(demo, SEEDS, 150, traps.by_counts)
    false_findings(demo, novels_in(gold), out)
    print("\n| Text | Changed by chance, at most | Changed after a tenfold fall | Planted senses |")
    known_answers("demo", demo, out)
    gold_tables(sets)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else scratch))
