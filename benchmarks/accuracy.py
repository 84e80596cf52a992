"""Measure every scorer against gold labels, and the default against corpora with a known answer.

    python -m benchmarks.accuracy GOLD_FOLDER [WORK_FOLDER]

Each set in GOLD_FOLDER has corpus1.txt.gz, corpus2.txt.gz, targets.txt and truth/.
Corpora and trained spaces are kept in WORK_FOLDER, if one is given.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

import explorer
from explorer.change.scorers import SCORERS
from explorer.evaluation.agreement import accuracy, resampled, spearman
from explorer.evaluation.labels import UNNAMED, read_labels
from tests import experiments

SEEDS = (0, 1, 2)


def row(name, statistic, pairs):
    """Each set's value and their mean, with 95% bootstrap intervals."""
    values = [float(statistic(*pair)) for pair in pairs]
    draws = [resampled(statistic, *pair, seed=seed) for seed, pair in enumerate(pairs)]
    cells = [
        "{:.2f} ({:.2f}, {:.2f})".format(value, *np.nanpercentile(drawn, [2.5, 97.5]))
        for value, drawn in zip([*values, np.mean(values)], [*draws, np.mean(draws, axis=0)], strict=True)
    ]
    return f"| {name} | {' | '.join(cells)} | {sum(len(first) for first, _ in pairs)} |"


def gold_tables(sets):
    tables = {}
    for method in SCORERS:
        tables[method] = [
            explorer.score(corpus, folder / "targets.txt", method=method)
            .join(read_labels(folder, "truth")[UNNAMED], "word", suffix="_gold")
            .drop_nulls("score")
            for folder, corpus in sets.items()
        ]
    heading = f"| Scorer | {' | '.join(folder.name for folder in sets)} | Mean | Words |"
    for statistic, column in ((spearman, "score"), (accuracy, "changed")):
        print(f"\n{statistic.__name__}\n{heading}")
        for method, scored in tables.items():
            print(
                row(
                    f"`{method}`",
                    statistic,
                    [table.select(column, f"{column}_gold").to_numpy().T for table in scored],
                )
            )
        gold = [table[f"{column}_gold"].to_numpy() for table in tables["network"]]
        shifts = [table["frequency_shift"].abs().to_numpy() for table in tables["network"]]
        guesses = shifts if column == "score" else [shift > shift.mean() for shift in shifts]
        print(row("Frequency", statistic, list(zip(guesses, gold, strict=True))))
        if column == "changed":
            print(
                row(
                    "Majority",
                    statistic,
                    [(np.full(len(labels), labels.mean() > 0.5), labels) for labels in gold],
                )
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


def close_reading(corpus, out):
    errors, by_chance = [], []
    for seed in SEEDS:
        built, planted = experiments.planted_turn(corpus, out, seed)
        found = {word: explorer.history(built, word)["turning_point"][0] for word in planted}
        errors += [found[word] and abs(found[word] - year) for word, (year, _) in planted.items()]
        touched = {*planted, *(donor for _, donor in planted.values())}
        others = [
            word for word in experiments.random_words(built, 300, 900, 60, seed + 9) if word not in touched
        ]
        by_chance += [explorer.history(built, word)["turning_point"][0] is not None for word in others]
    near = sum(error is not None and error <= 10 for error in errors)
    print(f"\nOf {len(errors)} turning points, within one slice: {near}; not reported: {errors.count(None)}.")
    print(f"Turning points in untouched words: {sum(by_chance)} of {len(by_chance)}.")
    print(
        "Purity of senses {:.2f}, by guessing {:.2f}.".format(
            *np.mean([experiments.sense_purity(corpus, seed) for seed in SEEDS], axis=0)
        )
    )


def main(gold, work):
    sets = {}
    for folder in sorted(path for path in gold.iterdir() if path.is_dir()):
        built, files = work / folder.name, [folder / f"corpus{number}.txt.gz" for number in (1, 2)]
        sets[folder] = (
            explorer.open_corpus(built) if built.exists() else explorer.build(files, built, tokenised=True)
        )
    gold_tables(sets)
    print("\n| Text | Changed by chance, at most | Changed after a tenfold fall | Planted senses |")
    known_answers("demo", explorer.open_corpus("demo"), work / "experiment")
    largest = max(sets, key=lambda folder: sets[folder].manifest.tokens)
    known_answers(largest.name, sets[largest], work / "experiment")
    close_reading(explorer.open_corpus("demo"), work / "experiment")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else scratch))
