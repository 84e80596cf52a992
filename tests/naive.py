"""The paper's method with no short cuts, as an oracle: rewrite the targets, then count the whole text."""

import math
import random
from collections import Counter
from itertools import permutations, product


def naive_network(periods, targets, *, stop=(), min_count=1, outside=()):
    """(pPMI, count) for each ordered pair. `outside` lines are in the corpus, but in neither period."""
    frequency = Counter(word for lines in (*periods, outside) for line in lines for word in line.split())
    counts = Counter()
    for number, lines in enumerate((outside, *periods)):
        for line in lines:
            words = {
                f"{word}_c{number}" if number and word in targets else word
                for word in line.split()
                if (number and word in targets) or (word not in stop and frequency[word] >= min_count)
            }
            counts.update(permutations(words, 2))
    totals = Counter()
    for (word, _), count in counts.items():
        totals[word] += count
    normaliser = sum(total**0.75 for total in totals.values())

    def pmi(a, b):
        return math.log2(counts[a, b] / (totals[a] * totals[b] ** 0.75 / normaliser))

    return {(a, b): (max((pmi(a, b) + pmi(b, a)) / 2, 0), count) for (a, b), count in counts.items()}


def zipf_lines(seed, sentences=60, words=25):
    generator = random.Random(seed)
    vocabulary = [f"w{rank}" for rank in range(words)]
    weights = [1 / (rank + 2) for rank in range(words)]
    return [
        " ".join(generator.choices(vocabulary, weights, k=generator.randint(1, 8))) for _ in range(sentences)
    ]


def topic_lines(seed, home, sentences=2400):
    """Sentences that each keep to one of six topics. The word “moved” belongs to the topic `home`."""
    generator = random.Random(seed)
    topics = {
        letter: [f"{letter}{n}" for n in range(12)] + ["moved"] * (letter == home) for letter in "abcdef"
    }
    return [" ".join(generator.choices(topics[generator.choice("abcdef")], k=7)) for _ in range(sentences)]


def prose(seed, sentences=80):
    """Punctuated sentences of 2 to 30 invented words, which no other seed repeats."""
    generator = random.Random(seed)
    words = ["".join(letters) for letters in product("bdklmnpt", "aeiou", "lmnrs", "aeiou")]

    def sentence():
        chosen = generator.choices(words, k=generator.randint(2, 30))
        marks = generator.choices([" ", ", ", "; "], [30, 3, 1], k=len(chosen) - 1)
        return "".join(word + mark for word, mark in zip(chosen, [*marks, "."], strict=True)).capitalize()

    return " ".join(sentence() for _ in range(sentences))


TEXTS = [zipf_lines(seed, 150, 60) for seed in range(4)]


EVERYTHING = {"min_ppmi": 0, "min_pair_count": 1, "rank": 999, "links": 999}
