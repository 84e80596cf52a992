"""The words for a verdict. Parties do not change into each other, and two texts do not speak for their time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.change.scorers import SCORERS
from explorer.change.scoring import KINDS
from explorer.corpus.sources import Sources

_FEWEST_TEXTS = 3


@dataclass(frozen=True)
class Wording:
    #: For no and for yes: a label, and what follows one word in a sentence.
    labels: tuple[str, str]
    of_word: tuple[str, str]
    #: What follows a number of words.
    of_words: str
    kinds: Mapping[str, str]


def is_in_time(periods: Sequence[Sources]) -> bool:
    return all(each.texts >= _FEWEST_TEXTS and not each.period.is_group for each in periods)


def wording_of(periods: Sequence[Sources], reads_meaning: bool) -> Wording:
    """Counts show that a word's company changed. Only the encoder can speak of its meaning."""
    what, (first, second) = "meaning" if reads_meaning else "company", (each.period.label for each in periods)
    if is_in_time(periods):
        when = f"from {first} to {second}"
        return Wording(
            ("no clear change", f"{what} changed"),
            (f"shows no clear change of {what} {when}", f"changed its {what} {when}"),
            f"changed their {what} {when}",
            KINDS,
        )
    are_texts = min(each.texts for each in periods) < _FEWEST_TEXTS
    where = f"in {what} between {'the texts of ' * are_texts}{first} and {second}"
    return Wording(
        ("no clear difference", "these texts differ" if are_texts else f"{what} differs"),
        (f"shows no clear difference {where}", f"differs {where}"),
        f"differ {where}",
        KINDS
        | {"gained": f"a sense of {second}", "lost": f"a sense of {first}", "subject": "another subject"},
    )


def scored_by(scorer: str, model: str | None) -> str:
    return f"Scorer: {SCORERS[scorer].label}{f', by {model}' if model else ''}."
