"""The words for a verdict. Parties do not change into each other, and two texts do not speak for their time."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.corpus.sources import Sources

_FEWEST_TEXTS = 3


@dataclass(frozen=True)
class Wording:
    #: For no and for yes: a label, and what follows one word in a sentence. Each {} is a period.
    labels: tuple[str, str]
    of_word: tuple[str, str]
    #: What follows a number of words.
    of_words: str


OF_TIME = Wording(
    ("no clear change", "changed"),
    ("shows no clear change from {} to {}", "changed from {} to {}"),
    "changed from {} to {}",
)
_OF_GROUPS = Wording(
    ("no clear difference", "differs"),
    ("shows no clear difference between {} and {}", "differs between {} and {}"),
    "differ between {} and {}",
)
_OF_TEXTS = Wording(
    ("no clear difference", "these texts differ"),
    ("shows no clear difference between the texts of {} and {}", "differs between the texts of {} and {}"),
    "differ between the texts of {} and {}",
)


def wording_of(periods: Sequence[Sources]) -> Wording:
    if min(each.texts for each in periods) < _FEWEST_TEXTS:
        return _OF_TEXTS
    return _OF_GROUPS if any(each.period.is_group for each in periods) else OF_TIME
