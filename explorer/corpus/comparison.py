"""The settings that say which periods are compared. Light on imports, so that the command line can list them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from explorer.errors import LexidriftError
from explorer.settings import Settings, setting

#: A split, a description of each period, or None for the split that balances the tokens.
When: TypeAlias = int | Sequence[str] | None
#: Below this many sentences, a period says more about chance than about the word.
FEW_SENTENCES = 10
#: The scorers that give each use a vector, and so serve timelines and senses too. The first needs no download.
COMPANY, CONTEXT = "network", "context"
READINGS = {COMPANY: "Network", CONTEXT: "Meaning in context"}


@dataclass(frozen=True)
class Comparison(Settings):
    split: int | None = setting(
        None,
        "Later period starts",
        "split year",
        "Where earlier ends and later begins.",
        least=-9999,
        most=9999,
    )
    periods: tuple[str, ...] = setting(
        (),
        "Periods",
        "period",
        "Years (1790..1860), a group (party=Whig), or both (party=Whig;1840..). Repeat it for each period.",
        kind=str,
        option="period",
    )

    @property
    def when(self) -> When:
        return self.periods or self.split


@dataclass(frozen=True)
class Method(Comparison):
    scorer: str = setting(
        COMPANY, "Measure change by", "scorer", "How uses are compared.", choices=READINGS, keyword="method"
    )
    model: str | None = setting(
        None,
        "Model",
        "encoder",
        "For the context scorer: a BERT or RoBERTa model's name or folder, in place of ours.",
        kind=str,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.model is not None and self.scorer != CONTEXT:
            raise LexidriftError(f"Only the {CONTEXT} scorer has a model. Add: --method {CONTEXT}")


@dataclass(frozen=True)
class Voicing(Comparison):
    voice: str | None = setting(
        None,
        "Count as one voice",
        "voice field",
        "Documents with the same value of this field, such as an author, are one source.",
        kind=str,
    )


@dataclass(frozen=True)
class Judging(Voicing, Method):
    """What a verdict on a word depends on."""


@dataclass(frozen=True)
class Narrowing(Settings):
    within: tuple[str, ...] = setting(
        (),
        "Within",
        "subcorpus",
        "A filter (country=FRA,DEU;1990..) or a subcorpus's name. Repeat it to narrow further.",
        kind=str,
    )
