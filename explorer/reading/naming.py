"""Naming and merging senses. A name is given to uses, and stays with them."""

import hashlib

from explorer.corpus.identities import locate, sentence_identity, use_identities
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.reading.senses import Naming, Part, Senses

_LONGEST_NAME = 200


def stamp(corpus: Corpus, senses: Senses, name: str) -> str:
    """Tells a sense, just as the reader saw it, from any other."""
    seen = f"{corpus.manifest.fingerprint} {name}".encode() + senses.members(name).tobytes()
    return hashlib.blake2s(seen, digest_size=8).hexdigest()


def renamed(corpus: Corpus, senses: Senses, sense: str, typed: str, into: str = "") -> Naming:
    """All the senses as they stand, with a new name for one, which may join another. Both are given by their stamps.

    An empty name takes a name or a merger back.
    """
    stamped = {stamp(corpus, senses, name): name for name in senses.groups}
    if sense not in stamped or (into and into not in stamped):
        raise LexidriftError(
            "These senses have changed since they were drawn. Close this, and look at them again."
        )
    if len(name := " ".join(typed.split())) > _LONGEST_NAME:
        raise LexidriftError(f"A name can have up to {_LONGEST_NAME} characters.")
    clusters = senses.groups[stamped[sense]]
    if into:
        joined = senses.groups[stamped[into]]
        # A name that was just typed wins, and then one that the reader gave before.
        is_typed, is_only_given = (
            name != stamped[sense],
            senses.named[clusters[0]] and not senses.named[joined[0]],
        )
        name, clusters = name if name and (is_typed or is_only_given) else stamped[into], [*clusters, *joined]
    parts = []
    for number, before in enumerate(senses.named):
        uses = use_identities(corpus, senses.sentences[senses.numbers == number])
        # Uses whose texts are out of the corpus just now keep their name too.
        uses += before.uses.split() if before else []
        parts.append(
            Part(name if number in clusters else before.name if before else "", " ".join(sorted(set(uses))))
        )
    return tuple(parts) if any(part.name for part in parts) else ()


def example(corpus: Corpus, senses: Senses, name: str) -> str:
    """The identity of a sense's most typical sentence. It stands for the sense in addresses, as a number could not."""
    members = senses.members(name)
    return sentence_identity(corpus, int(members[0])) if len(members) else str(senses.groups[name][0] + 1)


def sense_of(corpus: Corpus, senses: Senses, given: str) -> str:
    """The name of the sense that has this number, or the sentence with this identity."""
    if given.isdecimal() and len(given) < 9:
        numbers = [int(given) - 1] if 0 < int(given) <= len(senses.names) else []
    else:
        numbers = senses.numbers[senses.sentences == locate(corpus, given)].tolist()
    if not numbers:
        raise LexidriftError(f"There is no sense “{given}”. This word has senses 1 to {len(senses.names)}.")
    return senses.names[numbers[0]]
