"""A word's senses as they stand: each use with the sense that the reader gave it, or else the model's guess."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.change.uses.coordinates import unit_rows
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import remembered
from explorer.corpus.identities import locate, sentence_identity, wording
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.errors import LexidriftError
from explorer.network.measures import log_likelihood
from explorer.reading.senses import clusters, learning
from explorer.reading.senses.scheme import UNCLEAR, UNSURE, Scheme, Sense, Tag
from explorer.reading.senses.space import Pool, pool_of, rough_vectors
from explorer.reading.senses.uses import UseList, use_list
from explorer.reading.trace import Lens

READER, MODEL = "reader", "model"
_NAMING_WORDS = 4
#: A use is clearly in its sense at this margin.
_CLEAR_MARGIN = 0.2


@dataclass(frozen=True)
class Senses:
    uses: UseList
    pool: Pool
    #: The reader's or, until they change anything, the clusters as one.
    scheme: Scheme
    is_fixed: bool
    #: Each tag whose use is in the corpus, by its reader and then by that use's place.
    tags: dict[str, dict[int, Tag]]
    #: For each use of the pool: the sense that it seeds, or -1, and its score for each sense.
    seeds: np.ndarray
    scores: np.ndarray
    #: For each use: the number of its sense or -1, and by how much that leads the next.
    numbers: np.ndarray
    margins: np.ndarray

    @property
    def own_tags(self) -> dict[int, Tag]:
        return self.tags.get("", {})

    @cached_property
    def names(self) -> list[str]:
        given = [sense.name for sense in self.scheme.senses]
        if all(given):
            return given
        return distinctive_names(
            self.uses.corpus, self.uses.target, [*map(self.sentences, range(len(given)))], given
        )

    def name_of(self, tag: Tag) -> str:
        keys = [sense.key for sense in self.scheme.senses]
        return self.names[keys.index(tag.sense)] if tag.sense in keys else UNCLEAR

    def label(self, place: int) -> tuple[str, str]:
        """A use's sense, and whether the reader or the model gave it."""
        if tag := self.own_tags.get(place):
            return self.name_of(tag), READER
        return [*self.names, UNSURE][self.numbers[place]], MODEL

    def sentences(self, number: int) -> np.ndarray:
        return np.unique(self.uses.sentences[self.numbers == number])

    @cached_property
    def typicality(self) -> np.ndarray:
        """A use of the pool is better known than others, and a fragment of three words is never the best example."""
        corpus, rough = self.uses.corpus, rough_vectors(self.uses.corpus, self.uses.target)
        members = self.numbers == np.arange(-1, len(self.scheme.senses))[:, None]
        likeness = np.einsum(
            "ij,ij->i", rough, unit_rows(members.astype(np.float32) @ rough)[self.numbers + 1]
        )
        if len(self.scheme.senses) > 1:
            likeness[self.pool.places] += 1 + 3 * np.minimum(self.margins[self.pool.places], _CLEAR_MARGIN)
        return likeness - 3 * (corpus.tokens.lengths(self.uses.sentences) < 8)

    def members(self, *numbers: int) -> np.ndarray:
        """The places of these senses' uses, the most typical first."""
        places = np.flatnonzero(np.isin(self.numbers, numbers))
        return places[np.argsort(-self.typicality[places], kind="stable")]

    def cleanness(self, number: int) -> float | None:
        """Of the uses most like its own, the share that are in it too. A lone sense has nothing to be mixed with."""
        own = self.numbers[self.pool.places]
        if len(self.scheme.senses) < 2 or number not in own:
            return None
        alike = own[self.pool.nearest[own == number]] == number
        return float((alike.sum() - len(alike)) / max(alike.size - len(alike), 1))

    def next_to_tag(self, count: int) -> np.ndarray:
        tagged = np.isin(self.pool.places, [*self.own_tags])
        return self.pool.places[learning.most_informative(self.pool, self.scores, tagged, count)]

    def scores_without_sample(self) -> np.ndarray:
        """A model that had seen the sample's tags would look faultless on it."""
        taught = {place: tag for place, tag in _teaching(self.tags).items() if not tag.blind}
        return learning.scores_of(
            self.pool, self.seeds, _numbers(self.pool, self.scheme, taught), len(self.scheme.senses)
        )

    def address(self, number: int) -> str:
        """What stands for a sense in an address. A cluster's key would not outlast a rebuild, as its sentences do."""
        members = [] if self.is_fixed or number < 0 else self.members(number)[:50].tolist()
        firsts = [place for place in members if not self.uses.nth(place)]
        if firsts:
            return sentence_identity(self.uses.corpus, int(self.uses.sentences[firsts[0]]))
        return UNSURE if number < 0 else self.scheme.senses[number].key

    def number_of(self, given: str) -> int:
        """From a sense's number, key or name, or the identity of one of its sentences."""
        for number, (sense, name) in enumerate(zip(self.scheme.senses, self.names, strict=True)):
            if given.lower() in (str(number + 1), sense.key, name.lower()):
                return number
        found = self.numbers[self.uses.sentences == locate(self.uses.corpus, given)].tolist()
        if found or given.lower() == UNSURE:
            return found[0] if found else -1
        listed = "; ".join(f"{number}, {name}" for number, name in enumerate(self.names, 1))
        raise LexidriftError(
            f"There is no sense “{given}”. Those of “{self.uses.target.label}” are: {listed}."
        )


def distinctive_names(
    corpus: Corpus, target: Target, members: list[np.ndarray], given: list[str]
) -> list[str]:
    """A sense that was `given` no name goes by the words that most set its sentences apart."""
    samples = [evenly(once(corpus, sentences), 3_000) for sentences in members]
    counts = np.array([corpus.context_counts(sample) for sample in samples], float)
    counts[:, [word for word in target.members if word < counts.shape[1]]] = 0
    names, taken = [], {"", UNSURE, *given}
    for number, (own, sample, name) in enumerate(zip(counts, samples, given, strict=True), 1):
        is_among_others = 0 < len(sample) < sum(map(len, samples))
        keyness = (
            log_likelihood(own, np.array(len(sample)), counts.sum(axis=0), sum(map(len, samples)))
            if is_among_others
            else own
        )
        best = np.argsort(-keyness, kind="stable")[:_NAMING_WORDS]
        words = ", ".join(corpus.vocabulary.spell(best[keyness[best] > 0]))
        names.append(name or (f"sense {number}" if words in taken else words))
        taken.add(names[-1])
    return names


def find_senses(corpus: Corpus, target: Target, count: int | None, scheme: Scheme, lens: Lens) -> Senses:
    """Periods and subcorpora play no part, so the senses hold still while those change.

    With a `count`, there are just that many clusters, none of them the reader's, and no use is left unsure.
    """
    return _senses(corpus.whole, target.whole, count, Scheme() if count else scheme, lens)


@remembered
def _senses(corpus: Corpus, target: Target, count: int | None, scheme: Scheme, lens: Lens) -> Senses:
    uses, is_fixed = use_list(corpus, target), bool(scheme.senses)
    tags: dict[str, dict[int, Tag]] = {}
    for place, tag in zip(uses.places(tag.use for tag in scheme.tags).tolist(), scheme.tags, strict=True):
        if place >= 0:
            tags.setdefault(tag.by, {})[place] = tag
    taught = _teaching(tags)
    pool = pool_of(corpus, target, lens, np.array([*taught], np.int64))
    if is_fixed:
        seeds = _seeds(uses.seed_names(pool.places), scheme)
    else:
        seeds = (
            clusters.exactly(pool.smoothed, count)
            if count
            else clusters.standing_apart(pool.smoothed, lens.sense_distance)
        )
        scheme = replace(
            scheme,
            senses=tuple(seeded(uses, pool.places[seeds == number]) for number in range(seeds.max() + 1)),
        )
    tagged = _numbers(pool, scheme, taught)
    scores = learning.scores_of(pool, seeds, tagged, len(scheme.senses))
    every = np.empty((len(uses.keys), scores.shape[1]), np.float32)
    if len(every) > len(scores):
        every = learning.carried_over(rough_vectors(corpus, target), pool.places, scores)
    every[pool.places] = scores
    margins, is_known = learning.margins(every), (np.append(seeds, tagged) >= 0).any()
    numbers = np.where(
        is_known & (bool(count) | (margins >= learning.LEAST_MARGIN)), every.argmax(axis=1), -1
    )
    own = np.isin(pool.places, [*tags.get("", ())])
    numbers[pool.places[own]], margins[pool.places[own]] = tagged[own], 1
    return Senses(uses, pool, scheme, is_fixed, tags, seeds, scores, numbers, margins)


def seeded(uses: UseList, places: np.ndarray) -> Sense:
    """A cluster as a sense. Its key follows from its uses, so a page that shows other clusters cannot change it."""
    seeds = " ".join(sorted(set(uses.seed_names(places))))
    return Sense(new_key(seeds), seeds=seeds)


def new_key(text: str) -> str:
    return "s" + hashlib.blake2s(text.encode(errors="replace"), digest_size=5).hexdigest()


def _teaching(tags: dict[str, dict[int, Tag]]) -> dict[int, Tag]:
    """Other readers' tags teach the model too, where the reader has given none."""
    return {place: tag for by in sorted(tags, reverse=True) for place, tag in tags[by].items()}


def _numbers(pool: Pool, scheme: Scheme, tags: dict[int, Tag]) -> np.ndarray:
    keys, numbers = (
        {sense.key: number for number, sense in enumerate(scheme.senses)},
        np.full(len(pool.places), -1),
    )
    numbers[pool.places.searchsorted(np.array([*tags], np.int64))] = [
        keys.get(tag.sense, -1) for tag in tags.values()
    ]
    return numbers


def _seeds(names: list[str], scheme: Scheme) -> np.ndarray:
    known = {name: number for number, sense in enumerate(scheme.senses) for name in sense.seeds.split()}
    by_wording = {
        wording(name): number for name, number in known.items()
    }  # For a document that was corrected.
    return np.array([known.get(name, by_wording.get(wording(name), -1)) for name in names])
