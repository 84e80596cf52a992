"""Measure senses against people's: the clusters, learning from tags, and the intervals of shares.

    python -m benchmarks.senses GOLD_FOLDER WORK_FOLDER

It takes those sets of `benchmarks.accuracy` that have uses.csv.gz and truth/senses.txt.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

import explorer
from benchmarks.accuracy import gold_sets
from explorer.corpus.targets import resolve
from explorer.reading.senses import learning
from explorer.reading.senses.inference import estimate
from explorer.reading.senses.model import find_senses
from explorer.reading.senses.sample import SHARPNESS
from explorer.reading.senses.scheme import Scheme
from explorer.reading.senses.space import Pool
from explorer.reading.trace import ByCounts, ByEncoder

LENSES = {
    "context": (ByEncoder(None), (0.16, 0.2, 0.24, 0.28)),
    "network": (ByCounts(), (0.7, 0.75, 0.8, 0.85)),
}
TAGS, FEWEST = 5, 8


@dataclass(frozen=True)
class Word:
    pool: Pool
    #: For each use of the pool: the model's cluster, people's sense or -1, its period and its text.
    numbers: np.ndarray
    truth: np.ndarray
    groups: np.ndarray
    texts: np.ndarray


def words_of(folder, built, lens):
    corpus = explorer.open_corpus(built)  # With a cache of its own.
    senses = dict(line.split("\t")[:2] for line in (folder / "truth/senses.txt").read_text().splitlines())
    table = pl.read_csv(folder / "uses.csv.gz", separator="\t", quote_char=None, infer_schema=False)
    rows = {(row["lemma"], row["identifier"]): row for row in table.to_dicts()}
    for word in (folder / "targets.txt").read_text().split():
        found = find_senses(corpus, resolve(corpus, word), None, Scheme(), lens)
        places, documents = (
            found.pool.places,
            corpus.sentence_documents[found.uses.sentences[found.pool.places]],
        )
        truth, names = (
            np.full(len(places), -1),
            corpus.metadata[documents].select("lemma", "identifier").rows(),
        )
        for at, (place, (lemma, name)) in enumerate(zip(places.tolist(), names, strict=True)):
            if lemma == word and name in senses:
                row, (left, written, right) = rows[word, name], found.uses.parts(place)
                start = row["context"].find(left + written + right) + len(left)
                is_marked = abs(start - int(row["indexes_target_token"].split(":")[0])) < 3
                truth[at] = (
                    float(senses[name]) if is_marked or (documents == documents[at]).sum() == 1 else -1
                )
        if (truth >= 0).sum() >= 10:
            # An identifier is a text's name, then the place in it.
            texts = np.array(
                [name.rpartition(".txt")[0] or name.rpartition("-")[0] or name for _, name in names]
            )
            yield Word(
                found.pool,
                found.numbers[places],
                truth,
                corpus.documents["group"].to_numpy()[documents],
                texts,
            )


def show(name, figures):
    print(f"| {name} | {' | '.join(f'{each:.3f}' for each in [*figures, np.mean(figures)])} |", flush=True)


def clusters(folders, method):
    """The unsure uses count as one more cluster."""
    (lens, distances), figures = LENSES[method], []
    for distance in (lens.sense_distance, *distances):
        with mock.patch.object(type(lens), "sense_distance", distance):
            figures.append(
                [
                    np.mean(
                        [
                            adjusted_rand_score(each.truth[each.truth >= 0], each.numbers[each.truth >= 0])
                            for each in words_of(folder, built, lens)
                        ]
                    )
                    for folder, built in folders.items()
                ]
            )
    shipped, tried = figures[0], np.array(figures[1:])
    show(
        f"`{method}`, left out",
        tried[(tried.sum(axis=1, keepdims=True) - tried).argmax(axis=0), range(len(folders))],
    )
    show(f"`{method}`, as shipped", shipped)


def large_senses(word):
    return [
        sense for sense in np.unique(word.truth[word.truth >= 0]) if (word.truth == sense).sum() >= FEWEST
    ]


def learnt(word, rows, *, seeded=False):
    """Scores from the tags of `rows`. If `seeded`, each cluster is first named after most of its tags."""
    senses, tags = large_senses(word), np.full(len(word.truth), -1)
    tags[rows] = [senses.index(sense) if sense in senses else -1 for sense in word.truth[rows]]
    seeds = np.full(len(tags), -1)
    for cluster in {*word.numbers[rows]} - {-1} if seeded else ():
        seeds[word.numbers == cluster] = np.bincount(tags[(word.numbers == cluster) & (tags >= 0)]).argmax()
    return learning.scores_of(word.pool, seeds, tags, len(senses))


def random_tags(word, random, count=TAGS):
    return np.concatenate(
        [
            random.choice(np.flatnonzero(word.truth == sense), count, replace=False)
            for sense in large_senses(word)
        ]
    )


def offered_tags(word, random):
    """As many in all: two a sense to begin with, and then whichever the model offers."""
    rows = random_tags(word, random, 2).tolist()
    while len(rows) < TAGS * len(large_senses(word)):
        taken = np.isin(np.arange(len(word.truth)), rows)
        offered = learning.most_informative(word.pool, learnt(word, rows), taken, 12)
        usable = [row for row in offered if word.truth[row] in large_senses(word)]
        rows.append(
            usable[0]
            if usable
            else random.choice(np.flatnonzero(np.isin(word.truth, large_senses(word)) & ~taken))
        )
    return np.array(rows)


def accuracies(word, seed):
    senses, found = np.array(large_senses(word)), {}
    rows, offered = (choose(word, np.random.default_rng(seed)) for choose in (random_tags, offered_tags))
    centres = word.pool.vectors[rows].reshape(len(senses), TAGS, -1).mean(axis=1)
    nearest = word.pool.vectors @ (centres / np.linalg.norm(centres, axis=1, keepdims=True)).T
    for name, scores, own in (
        ("Nearest centroid", nearest, rows),
        ("Random tags", learnt(word, rows), rows),
        ("Random tags and named clusters", learnt(word, rows, seeded=True), rows),
        ("Offered tags", learnt(word, offered), offered),
    ):
        is_right, is_tagged = (
            senses[scores.argmax(axis=1)] == word.truth,
            np.isin(np.arange(len(word.truth)), own),
        )
        untagged = [own for sense in senses if len(own := is_right[(word.truth == sense) & ~is_tagged])]
        found[f"{name}, untagged uses"] = np.mean([*map(np.mean, untagged)])
        found[f"{name}, all uses"] = np.mean(
            [(is_right | is_tagged)[word.truth == sense].mean() for sense in senses]
        )
    return found


def learning_from_tags(sets):
    runs = [
        [accuracies(word, seed) for word in words if len(large_senses(word)) > 1 for seed in range(3)]
        for words in sets
    ]
    for name in runs[0][0]:
        show(name, [np.mean([each[name] for each in own]) for own in runs])


def intervals(sets, tags):
    """A period's judged uses stand for its language. A corpus is a draw of their texts, and has the sample."""
    random, found = np.random.default_rng(0), {}
    for word in (word for words in sets for word in words if len(large_senses(word)) > 1):
        truths = (word.truth[:, None] == large_senses(word)).astype(float)
        good = np.exp(SHARPNESS * learnt(word, random_tags(word, random)))
        models = {
            "None": np.zeros_like(truths),
            "Useless": random.dirichlet(np.ones(truths.shape[1]) / 4, len(truths)),
            "Five tags a sense": good / good.sum(axis=1, keepdims=True),
        }
        for group in np.unique(word.groups):
            period = np.flatnonzero((word.groups == group) & (word.truth >= 0))
            texts = [period[word.texts[period] == text] for text in np.unique(word.texts[period])]
            is_present = truths[period].sum(axis=0) > 0
            for _ in range(20 * (len(period) >= 50)):
                drawn = [texts[number] for number in random.integers(len(texts), size=3 * len(texts))]
                order = random.permutation(sum(map(len, drawn)))
                rows, sources = (
                    np.concatenate(drawn)[order],
                    np.repeat(np.arange(len(drawn)), [*map(len, drawn)])[order],
                )
                for name, predicted in models.items():
                    each, true = (
                        estimate(predicted[rows], truths[rows[:tags]], sources, len(rows)),
                        truths[period].mean(axis=0),
                    )
                    held = (each.low <= true + 1e-9) & (true <= each.high + 1e-9)
                    found.setdefault(name, []).extend(
                        np.column_stack([held, each.high - each.low])[is_present]
                    )
    cells = ("{:.1%} held, {:.3f} wide".format(*np.mean(own, axis=0)) for own in found.values())
    print(f"| {tags} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    built = gold_sets(*map(Path, sys.argv[1:3]))
    folders = {
        folder: each.folder for folder, each in built.items() if (folder / "truth/senses.txt").exists()
    }
    print(f"Adjusted Rand index\n| | {' | '.join(each.name for each in folders)} | Mean |")
    for method in LENSES:
        clusters(folders, method)
    for method, (lens, _) in LENSES.items():
        sets = [[*words_of(folder, built, lens)] for folder, built in folders.items()]
        show(
            "Always one sense",
            [np.mean([len({*each.truth} - {-1}) == 1 for each in words]) for words in sets],
        )
        print(f"\nBalanced accuracy by `{method}`")
        learning_from_tags(sets)
        print("\n| Tags a period | The sample alone | A useless model | A model from five tags a sense |")
        for tags in (10, 20, 40):
            intervals(sets, tags)
