"""What kind of shift a change looks like. A name, phrase or spelling explains it if it goes when those uses do."""

from collections.abc import Callable, Sequence

import numpy as np

from explorer.change.explaining.respellings import is_respelled
from explorer.change.explaining.surroundings import Surroundings
from explorer.change.scorers.judge import Judge
from explorer.change.uses.counts import TOPIC
from explorer.change.uses.placed import Uses
from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.lemmas import CAPITAL_NOUNS
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, word_numbers

#: For each use, whether it is of some kind.
Marker = Callable[[Surroundings], np.ndarray]
#: To explain a change, a kind must have this share of one period's uses, and leave under this share of its distance.
_LEAST_SHARE, _LEFT_OVER = 0.25, 0.35
_PHRASE_OFFSETS = (-2, -1, 1, 2)
#: Without the encoder, a sense shows as a distance this far past the cut-off, with some of it in the adjacent words.
_FAR_PAST, _SIDES_MOVED = 1.2, 0.3


def kinds_of(
    judge: Judge,
    words: Sequence[Target],
    uses: Sequence[Uses],
    around: Sequence[Surroundings],
    estimates: np.ndarray,
    has_changed: np.ndarray,
) -> np.ndarray:
    """A key of `KINDS` for each word. Where only its company changed, `has_changed` is false."""
    corpus, count = judge.sources[0].corpus, len(words)
    is_sense = has_changed
    if not judge.reads_meaning:
        is_sense = (estimates > _FAR_PAST * judge.cut) & _sides_moved(uses[0], uses[1], count)
    kinds = np.where(
        is_sense, np.where(_is_gain(uses[-2], uses[-1], count), "gained", "lost"), "subject"
    ).astype(object)
    respelled = is_respelled(corpus, tuple(each.period for each in judge.sources))
    is_itself_respelled = respelled[word_numbers(words)]
    # Of two that both explain it, the later wins.
    markers: dict[str, Marker] = {
        "phrase": _in_phrase(corpus, around[:2], count),
        "spelling": lambda own: (
            is_itself_respelled[own.owners]
            | respelled[own.words].any(axis=1)
            | _is_fragment(corpus, words, own)
        ),
        "name": lambda own: own.is_capital & (corpus.manifest.language not in CAPITAL_NOUNS),
    }
    for kind, marker in markers.items():
        marks = [marker(own) for own in around]
        marked, held = (
            np.array(
                [np.bincount(own.owners, each, count) for own, each in zip(around[:2], weights, strict=False)]
            )
            for weights in (marks, [None] * 2)
        )
        if not (is_common := (marked >= _LEAST_SHARE * held).max(axis=0)).any():
            continue
        rest = [own.where(~each & is_common[own.owners]) for own, each in zip(uses, marks, strict=True)]
        has_gone = ~(judge.figures(rest, count)["estimate"].to_numpy() > _LEFT_OVER * estimates)
        # Too few may be left to tell, and counts cannot see past what most uses have in common.
        least_left = np.maximum(FEW_SENTENCES / 2, _LEFT_OVER * held * ~(has_changed & judge.reads_meaning))
        kinds[is_common & (has_gone & has_changed | (held - marked < least_left).any(axis=0))] = kind
    return kinds


def _is_fragment(corpus: Corpus, words: Sequence[Target], around: Surroundings) -> np.ndarray:
    """Whether a use makes one word with the one beside it, as where a scan has broken “presi dent”."""
    vocabulary, own = corpus.vocabulary, word_numbers(words)[around.owners]
    marks = np.zeros(len(own), bool)
    for side, beside in zip((-1, 1), around.at(-1, 1).T, strict=True):
        rows = np.flatnonzero((own >= 0) & (beside >= 0) & ~vocabulary.is_stop[beside])
        first, second = (vocabulary.words.gather(each[rows]) for each in (own, beside)[::side])
        marks[rows] |= (first + second).is_in(vocabulary.folded_forms.implode()).to_numpy()
    return marks


def _in_phrase(corpus: Corpus, around: Sequence[Surroundings], count: int) -> Marker:
    """A phrase is a content word in one place close by, in many of one period's uses and few of the other's."""

    def keys(own: Surroundings) -> np.ndarray:
        words = own.at(*_PHRASE_OFFSETS)
        found = (own.owners[:, None] * len(_PHRASE_OFFSETS) + np.arange(len(_PHRASE_OFFSETS))) << 32 | words
        return np.where((words >= 0) & corpus.vocabulary.is_context[words], found, -1)

    patterns, numbers = np.unique(np.vstack([*map(keys, around)]), return_inverse=True)
    owners = np.maximum(patterns >> 32, 0) // len(_PHRASE_OFFSETS)
    shares = np.array(
        [
            np.bincount(own.ravel(), minlength=len(patterns))
            / np.bincount(each.owners, minlength=count)[owners].clip(1)
            for own, each in zip(np.split(numbers, [len(around[0].owners)]), around, strict=True)
        ]
    )
    most, least = shares.max(axis=0), shares.min(axis=0)
    phrases = patterns[(patterns >= 0) & (most >= _LEAST_SHARE) & (most > 2 * least)]
    return lambda own: np.isin(keys(own), phrases).max(axis=1)


def _sides_moved(earlier: Uses, later: Uses, count: int) -> np.ndarray:
    apart = (later.means(count) - earlier.means(count)) ** 2
    return apart[:, TOPIC.stop :].sum(axis=1) > _SIDES_MOVED * apart[:, TOPIC].sum(axis=1)


def _is_gain(earlier: Uses, later: Uses, count: int) -> np.ndarray:
    """The period with the extra sense is the more spread out along the way from one to the other."""
    means = [each.means(count) for each in (earlier, later)]
    spreads = []
    for own, mean in zip((earlier, later), means, strict=True):
        along = np.einsum("ij,ij->i", own.vectors - mean[own.owners], (means[1] - means[0])[own.owners])
        spreads.append(
            np.bincount(own.owners, along**2, count) / np.bincount(own.owners, minlength=count).clip(1)
        )
    return spreads[1] >= spreads[0]
