"""How far the readers of one sample agree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from explorer.reading.senses.model import Senses
from explorer.reading.senses.scheme import UNCLEAR


@dataclass(frozen=True)
class Agreement:
    readers: int
    #: How many uses at least two of them gave a sense.
    shared: int
    alpha: float | None
    #: By a use's place, each reader's sense for it. The reader's own name is empty.
    differing: dict[int, dict[str, str]]

    @property
    def words(self) -> str:
        alike = f"They agreed on {self.shared - len(self.differing):,} of {self.shared:,} uses"
        return f"{alike}." if self.alpha is None else f"{alike} (Krippendorff's α = {self.alpha:.2f})."


def alpha(units: Iterable[Sequence[str]]) -> float | None:
    """Krippendorff's alpha for categories, from the values that each unit was given. None if they are all one."""
    counted = [Counter(values) for values in units if len(values) > 1]
    totals = sum(counted, Counter[str]())

    def unlike(counts: Counter[str]) -> float:
        return (counts.total() ** 2 - sum(count**2 for count in counts.values())) / (counts.total() - 1)

    return 1 - sum(map(unlike, counted)) / unlike(totals) if len(totals) > 1 else None


def agreement_of(senses: Senses) -> Agreement | None:
    """Only blind tags count, since readers who see the model's guess agree by following it."""
    given: dict[int, dict[str, str]] = {}
    for reader, tags in senses.tags.items():
        for place, tag in tags.items():
            if tag.blind and tag.sense != UNCLEAR:
                given.setdefault(place, {})[reader] = senses.name_of(tag)
    if not (shared := {place: own for place, own in given.items() if len(own) > 1}):
        return None
    return Agreement(
        len({reader for own in shared.values() for reader in own}),
        len(shared),
        alpha([*own.values()] for own in shared.values()),
        {place: own for place, own in sorted(shared.items()) if len(set(own.values())) > 1},
    )
