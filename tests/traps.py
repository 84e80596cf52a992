"""What real collections do to text in which nothing changed. The accuracy benchmark runs these at full size."""

import re
import string

import numpy as np

import explorer
from explorer.change.scorers.company import ordinary
from explorer.change.scorers.contrast import Sample, contrast, source_weights
from explorer.change.uses.counts import background, use_space
from explorer.corpus.periods import timeline, together
from explorer.corpus.targets import resolve
from tests.experiments import random_words, rebuilt, shuffled_documents

NOTICE = (
    "This work is in the public domain, and you may copy it or give it away under the terms of the license. "
    "If you charge a fee for access, you must comply with the laws of your country and return the volume to the "
    "library on demand. The foundation makes no claim about the condition of the record, and will pay no damages."
)
OLD_SPELLINGS = (
    ("v", "u"),
    ("y\\b", "ie"),
    ("al\\b", "all"),
    ("ic\\b", "ick"),
    ("or\\b", "our"),
    ("ed\\b", "'d"),
)


def texts_of(corpus):
    sentences = [*map(corpus.text, range(len(corpus.tokens)))]
    ends = np.cumsum(corpus.documents["sentences"].to_numpy())
    return [" ".join(sentences[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def misread(text, share, random):
    def spoil(word):
        if random.random() >= share:
            return word[0]
        at = random.integers(len(word[0]))
        return word[0][:at] + string.ascii_lowercase[random.integers(26)] + word[0][at + 1 :]

    return re.sub("[A-Za-z]+", spoil, text)


def old_spelling(text):
    for new, old in OLD_SPELLINGS:
        text = re.sub(f"(?<=[a-z]){new}", old, text)
    return text


def joined(texts, count):
    """Runs of texts as single long ones, each with the subjects and habits of its own years."""
    return [" ".join(texts[number] for number in run) for run in np.array_split(range(len(texts)), count)]


#: Each takes the texts of two periods, and spoils one.
TRAPS = {
    "Nothing else": lambda earlier, later, random: (earlier, later),
    "Three texts printed 20 times, 2% of words misread": lambda earlier, later, random: (
        earlier,
        later + [misread(text, 0.02, random) for text in later[:3] * 20],
    ),
    "A notice under each later text": lambda earlier, later, random: (
        earlier,
        [f"{text}\n\n{NOTICE}" for text in later],
    ),
    "A wrong letter in a quarter of the earlier words": lambda earlier, later, random: (
        [misread(text, 0.25, random) for text in earlier],
        later,
    ),
    "An older spelling": lambda earlier, later, random: ([*map(old_spelling, earlier)], later),
    "A tenth of the earlier text": lambda earlier, later, random: (earlier[::10], later),
}


def built(earlier, later, out):
    periods = enumerate((earlier, later))
    texts = [
        explorer.Document(f"{side}-{n}", text, year=1900 + side)
        for side, own in periods
        for n, text in enumerate(own)
    ]
    return explorer.build(texts, out, language="en")


def dealt(texts, trap, out, seed):
    """`texts` dealt at random into two periods, and spoilt."""
    random = np.random.default_rng(seed)
    texts = [texts[number] for number in random.permutation(len(texts))]
    return built(*TRAPS[trap](texts[::2], texts[1::2], random), out)


def with_talkative_author(corpus, out, seed):
    """Texts dealt at random, but all those of the author with most words are later."""
    authors, random = corpus.metadata["president"].to_numpy(), np.random.default_rng(seed)
    talkative = max(set(authors), key=lambda author: corpus.document_tokens[authors == author].sum())
    texts = [
        explorer.Document(
            str(number),
            text,
            year=1900 + int(author == talkative or random.integers(2)),
            metadata={"author": author},
        )
        for number, (text, author) in enumerate(zip(texts_of(corpus), authors, strict=True))
    ]
    return explorer.build(texts, out, language="en")


def false_findings(corpus, **settings):
    """How many words are scored, significant at a false discovery rate of 5%, and called changed."""
    scores = explorer.score(corpus, **settings)
    return (
        scores["score"].count(),
        (scores["q"] <= 0.05).sum() if "q" in scores else None,
        scores["changed"].sum(),
    )


def planted(corpus, out, seed, documents, share, count, uses=(300, 900), **settings):
    """The verdicts on words of which `share` of the later uses are another word's, with `documents` a period."""
    texts, random = shuffled_documents(corpus, seed)[0], np.random.default_rng(seed)
    texts = (
        texts[: 2 * documents]
        if len(texts) == 2
        else [texts[n] for n in random.permutation(len(texts))[: 2 * documents]]
    )
    words = random_words(corpus, *uses, 2 * count, seed)
    uses = {
        word: [sentence for text in texts[1::2] for sentence in text if word in sentence] for word in words
    }
    targets = []
    for pair in zip(words[:count], words[count:], strict=True):
        target, donor = sorted(pair, key=lambda word: len(uses[word]))
        targets.append(target)
        for old, new in ((target, f"{target}-gone"), (donor, target)):
            for place in random.permutation(len(uses[old]))[: round(share * len(uses[target]))]:
                uses[old][place][:] = [new if word == old else word for word in uses[old][place]]
    scores = explorer.score(rebuilt(corpus, texts, np.arange(len(texts)) % 2, out), targets, **settings)
    return scores.drop_nulls("score")


def by_counts(corpus):
    """What gives the vectors of all a target's uses, and how sources are spread among them."""
    line = timeline(corpus)
    mean = background(corpus, together(line.slices))
    return (
        lambda target: use_space(corpus).target_vectors(target, target.sentences(corpus)) - mean,
        ordinary(corpus, line.ends(), None).spread,
    )


def covered(corpus, seed, documents, share, count, method=by_counts):
    """For each of `count` words with a planted sense, whether its interval holds the truth.

    The corpus stands for the whole language, so the truth is known. Each period is a draw of its documents.
    """
    random, words = np.random.default_rng(seed), random_words(corpus, 300, 900, 2 * count, seed)
    (vectors_of, spread), found = method(corpus), []
    for pair in zip(words[:count], words[count:], strict=True):
        own, other = (resolve(corpus, word) for word in pair)
        sentences = [each.sentences(corpus) for each in (own, other)]
        vectors = np.vstack([vectors_of(own), vectors_of(other)])
        owners = corpus.sentence_documents[np.concatenate(sentences)]
        is_own = np.arange(len(owners)) < len(sentences[0])
        wanted = np.where(is_own, (1 - share) / is_own.sum(), share / (~is_own).sum())
        truths, samples = [], []
        for kept in (is_own, random.random(len(owners)) < wanted / wanted.max()):
            sizes = np.bincount(owners[kept])[owners[kept]]
            truths.append(source_weights(sizes) / sizes @ vectors[kept])
            drawn = [
                np.flatnonzero(kept & (owners == each))
                for each in random.integers(corpus.manifest.documents, size=documents)
            ]
            sources = np.repeat(np.arange(documents), [len(each) for each in drawn])
            samples.append(
                Sample.of(vectors[np.concatenate(drawn)], 0 * sources, sources, 1)
                if len(sources) >= 10
                else None
            )
        if None not in samples:
            truth = np.clip(1 - truths[0] @ truths[1] / np.linalg.norm(truths, axis=1).prod(), 0, 1).round(5)
            result = contrast(*samples, spread)
            found.append(result.low[0] <= truth <= result.high[0])
    return np.array(found)
