"""What a reader can do to a word's senses. Each change gives a new scheme, and can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.errors import LexidriftError
from explorer.reading.senses import clusters
from explorer.reading.senses.model import Senses, new_key, seeded
from explorer.reading.senses.scheme import UNCLEAR, UNSURE, Scheme, Sense, Tag

_LONGEST_NAME, _LONGEST_DEFINITION = 200, 1_000
_STALE = "These senses have changed since they were drawn. Look at them again."


def _sense(scheme: Scheme, key: str) -> Sense:
    if not (sense := next((each for each in scheme.senses if each.key == key), None)):
        raise LexidriftError(_STALE)
    return sense


def described(scheme: Scheme, key: str, name: str, definition: str, was: str = "") -> Scheme:
    """With no `key`, a sense is added. `was` is the name that the reader saw, which another page may have changed."""
    name, definition = " ".join(name.split()), " ".join(definition.split())
    if len(name) > _LONGEST_NAME or len(definition) > _LONGEST_DEFINITION:
        raise LexidriftError(
            f"A name can have {_LONGEST_NAME} characters, and a definition {_LONGEST_DEFINITION:,}."
        )
    if name.lower() in (UNSURE, UNCLEAR) or name.isdecimal() or not (name or key):
        raise LexidriftError(f"Give the sense a name that is neither a number, “{UNSURE}” nor “{UNCLEAR}”.")
    if name and any(each.name.lower() == name.lower() and each.key != key for each in scheme.senses):
        raise LexidriftError(f"There is a sense “{name}” already. To join the two, merge them.")
    if not key:
        key = new_key(" ".join([name, *(each.key for each in scheme.senses)]))
        return replace(scheme, senses=(*scheme.senses, Sense(key, name, definition)))
    if _sense(scheme, key).name != was:
        raise LexidriftError(_STALE)
    senses = (
        replace(each, name=name, definition=definition) if each.key == key else each for each in scheme.senses
    )
    return replace(scheme, senses=tuple(senses))


def merged(scheme: Scheme, key: str, into: str) -> Scheme:
    """The other sense keeps its name and its definition, if it has them."""
    gone, kept = _sense(scheme, key), _sense(scheme, into)
    if gone is kept:
        return scheme
    joined = Sense(
        into, kept.name or gone.name, kept.definition or gone.definition, f"{kept.seeds} {gone.seeds}".strip()
    )
    return replace(
        scheme,
        senses=tuple(joined if each is kept else each for each in scheme.senses if each is not gone),
        tags=tuple(replace(tag, sense=into) if tag.sense == key else tag for tag in scheme.tags),
    )


def split(senses: Senses, key: str) -> Scheme:
    """The smaller of its two clusters becomes a sense. Tags stay as they were given, so that none is made up."""
    scheme, pool = senses.scheme, senses.pool
    whole = _sense(scheme, key)
    rows = np.flatnonzero(senses.numbers[pool.places] == scheme.senses.index(whole))
    if not (halves := clusters.exactly(pool.smoothed[rows], 2)).any():
        raise LexidriftError("This sense has too few uses to be split. Add a sense, and tag its lines.")
    kept, new = (seeded(senses.uses, pool.places[rows[halves == half]]) for half in (0, 1))
    moved = {*kept.seeds.split(), *new.seeds.split()}

    def seeds(sense: Sense) -> str:
        others = [seed for seed in sense.seeds.split() if seed not in moved]
        return " ".join([*others, *[kept.seeds] * (sense is whole)])

    new = replace(new, key=new_key(" ".join([new.key, *(each.key for each in scheme.senses)])))
    return replace(scheme, senses=(*(replace(each, seeds=seeds(each)) for each in scheme.senses), new))


def tagged(senses: Senses, scheme: Scheme, tags: Sequence[Tag]) -> Scheme:
    """Each takes the place of its reader's last for that use. One with no sense only takes that away."""
    if any(tag.sense not in ("", UNCLEAR, *(each.key for each in scheme.senses)) for tag in tags):
        raise LexidriftError(_STALE)
    places = senses.uses.places(tag.use for tag in tags).tolist()
    if -1 in places:
        raise LexidriftError(
            f"“{tags[places.index(-1)].use[:40]}” is no use of “{senses.uses.target.label}” in this corpus."
        )
    before = dict(zip(scheme.tags, senses.uses.places(tag.use for tag in scheme.tags).tolist(), strict=True))
    given = {(tag.by, place): tag for tag, place in zip(tags, places, strict=True)}
    # A tag of the sample that is corrected stays in the sample.
    sampled = {(tag.by, place) for tag, place in before.items() if tag.blind}
    kept = (tag for tag, place in before.items() if (tag.by, place) not in given)
    new = (replace(tag, blind=tag.blind or key in sampled) for key, tag in given.items() if tag.sense)
    return replace(scheme, tags=(*kept, *new))


@dataclass(frozen=True)
class Undoing:
    """What takes one change back, whatever was tagged since on another page."""

    added: tuple[Tag, ...]
    removed: tuple[Tag, ...]
    #: If the senses changed: what they were, and a stamp of what they became.
    senses: tuple[Sense, ...] | None
    stamp: str

    @classmethod
    def of(cls, before: Scheme, after: Scheme) -> "Undoing":
        old, new = set(before.tags), set(after.tags)
        return cls(
            tuple(tag for tag in after.tags if tag not in old),
            tuple(tag for tag in before.tags if tag not in new),
            None if before.senses == after.senses else before.senses,
            new_key(repr(after.senses)),
        )

    def applied(self, scheme: Scheme) -> Scheme:
        senses, added = scheme.senses if self.senses is None else self.senses, set(self.added)
        kept = [tag for tag in scheme.tags if tag not in added]
        taken = {(tag.by, tag.use) for tag in kept}
        tags = (*kept, *(tag for tag in self.removed if (tag.by, tag.use) not in taken))
        is_stale = self.senses is not None and self.stamp != new_key(repr(scheme.senses))
        if is_stale or {tag.sense for tag in tags} - {UNCLEAR, *(each.key for each in senses)}:
            raise LexidriftError("That cannot be undone, since the senses were changed on another page.")
        return replace(scheme, senses=senses, tags=tags)
