"""Corpora with a known answer, made from real text. The accuracy benchmark runs these at full size."""

import numpy as np
from scipy.stats import spearmanr

import explorer
from explorer.corpus.store import read_table
from explorer.corpus.targets import resolve
from explorer.reading.senses.model import find_senses
from explorer.reading.senses.scheme import Scheme
from explorer.reading.trace import ByCounts


def shuffled_documents(corpus, seed):
    """The corpus as tokenised documents in two periods drawn at random: lists of sentences, and each one's period.

    Undated shared-task text has no documents, so its sentences are dealt out singly.
    """
    random = np.random.default_rng(seed)
    words = corpus.vocabulary.words.to_numpy()[corpus.vocabulary.form_words[corpus.tokens.values]]
    sentences = [row.tolist() for row in np.split(words, corpus.tokens.starts[1:-1])]
    owners = (
        corpus.sentence_documents
        if corpus.manifest.documents > 2
        else random.integers(2, size=len(sentences))
    )
    documents = [[] for _ in range(corpus.manifest.documents)]
    for sentence, owner in zip(sentences, owners.tolist(), strict=True):
        documents[owner].append(sentence)
    return documents, random.permutation(len(documents)) % 2


def rebuilt(corpus, documents, periods, out):
    texts = [
        explorer.Document(str(number), "\n".join(map(" ".join, sentences)), year=1900 + int(period))
        for number, (sentences, period) in enumerate(zip(documents, periods, strict=True))
    ]
    return explorer.build(texts, out, tokenised=True, language=corpus.manifest.language)


def random_words(corpus, least, most, count, seed):
    vocabulary = corpus.vocabulary
    suitable = (
        vocabulary.is_context
        & (read_table(corpus.folder, corpus.manifest, "words")["name_share"].to_numpy() <= 0.75)
        & (least <= vocabulary.counts)
        & (vocabulary.counts <= most)
    )
    return vocabulary.spell(np.random.default_rng(seed).permutation(np.flatnonzero(suitable))[:count])


def share_changed_by_chance(corpus, out, seed):
    return explorer.score(rebuilt(corpus, *shuffled_documents(corpus, seed), out))["changed"].mean()


def scores_after_tenfold_fall(corpus, out, seed):
    """Scores of words that keep their contexts, but only a tenth of their later uses."""
    documents, periods = shuffled_documents(corpus, seed)
    words, random = set(random_words(corpus, 500, 3000, 40, seed)), np.random.default_rng(seed)
    for sentences, period in zip(documents, periods, strict=True):
        for sentence in sentences if period else []:
            if words.intersection(sentence) and random.random() > 0.1:
                sentence[:] = [word for word in sentence if word not in words] or ["the"]
    return explorer.score(rebuilt(corpus, documents, periods, out), sorted(words))


def planted_senses(corpus, out, seed, count=45):
    """Spearman between the estimates and the share of later uses that were swapped for another word's, 0 to 80%."""
    documents, periods = shuffled_documents(corpus, seed)
    words, random = random_words(corpus, 300, 900, 2 * count, seed), np.random.default_rng(seed)
    uses = {word: [] for word in words}
    for sentences, period in zip(documents, periods, strict=True):
        for sentence in sentences if period else []:
            for word in uses.keys() & sentence:
                uses[word].append(sentence)
    rates = []
    for number, pair in enumerate(zip(words[:count], words[count:], strict=True)):
        target, donor = sorted(pair, key=lambda word: len(uses[word]))
        rates.append((target, number % 9 / 10))
        swapped = round(rates[-1][1] * len(uses[target]))
        # The target gains as many sentences as it gives up, so its frequency holds.
        for old, new in ((target, f"{target}-gone"), (donor, target)):
            for place in random.permutation(len(uses[old]))[:swapped]:
                uses[old][place][:] = [new if word == old else word for word in uses[old][place]]
    scores = explorer.score(rebuilt(corpus, documents, periods, out), [target for target, _ in rates])
    return spearmanr(scores["estimate"], [rate for _, rate in rates]).statistic


def planted_turn(corpus, out, seed, count=12):
    """Words that take on another word's sentences from a known year, in documents dealt over a century at random.

    Gives the corpus, and for each word its year and its donor.
    """
    documents, _ = shuffled_documents(corpus, seed)
    random, words = np.random.default_rng(seed), random_words(corpus, 300, 900, 2 * count, seed)
    years = random.integers(1900, 2000, len(documents))
    planted = {
        word: (int(random.integers(1920, 1980)), donor)
        for word, donor in zip(words[:count], words[count:], strict=True)
    }
    for sentences, year in zip(documents, years, strict=True):
        swaps = {donor: word for word, (turn, donor) in planted.items() if year >= turn}
        for sentence in sentences:
            sentence[:] = [swaps.get(word, word) for word in sentence]
    return rebuilt(corpus, documents, years - 1900, out), planted


def sense_purity(corpus, seed, count=20):
    """Two words taken as one: the share of uses whose cluster is mostly their own word's, and the share by guessing."""
    words, found = random_words(corpus, 300, 700, 2 * count, seed), []
    for pair in zip(words[:count], words[count:], strict=True):
        senses = find_senses(corpus, resolve(corpus, " + ".join(pair)), None, Scheme(), ByCounts())
        truth = np.isin(senses.uses.sentences, resolve(corpus, pair[0]).sentences(corpus))
        table = np.array(
            [
                np.bincount(senses.numbers[truth == side] + 1, minlength=len(senses.names) + 1)
                for side in (False, True)
            ]
        )
        found.append((table.max(axis=0).sum() / len(truth), table.sum(axis=1).max() / len(truth)))
    return np.mean(found, axis=0)
