"""The settings of close reading. Light on imports, so that the command line can list them at once."""

from dataclasses import dataclass

from explorer.corpus.comparison import Judging, Method, Narrowing, Voicing
from explorer.settings import setting

MOST_SENSES = 8
ORDERS = {
    "date": "Date",
    "left": "Words to the left",
    "right": "Words to the right",
    "typical": "Most typical first",
}


@dataclass(frozen=True)
class Sensing(Method):
    senses: int | None = setting(
        None,
        "Senses",
        "number of senses",
        "Just that many clusters, in place of your own senses or of as many as stand out.",
        least=1,
        most=MOST_SENSES,
    )


@dataclass(frozen=True)
class Sharing(Sensing, Judging):
    slices: bool = setting(
        False, "Through time", "switch for slices", "It adds the shares in each slice of time.", kind=bool
    )


@dataclass(frozen=True)
class Tagging(Method):
    blind: bool = setting(
        False,
        "Blind",
        "switch for a blind sheet",
        "Only the random sample, without tags, guesses or periods, for a second reader.",
        kind=bool,
    )


@dataclass(frozen=True)
class Lines(Sensing, Narrowing):
    beside: str | None = setting(
        None, "With the word", "second word", "Only sentences that also hold it.", kind=str
    )
    sense: tuple[str, ...] = setting(
        (),
        "Sense",
        "sense to keep to",
        "Its number or name, unsure, or the identity of one of its sentences. It can be repeated.",
        kind=str,
    )
    sort: str = setting(
        "date", "Sort by", "order", "By date, by the words on one side, or by typicality.", choices=ORDERS
    )
    fold: bool = setting(
        False, "Reprints", "switch for folding", "It shows a reprinted line once, with a count.", kind=bool
    )


TRENDS = {
    "all": "All words",
    "keywords": "Any that differ",
    "new": "New",
    "rising": "Rising",
    "falling": "Falling",
    "lost": "Lost",
}


@dataclass(frozen=True)
class Keying(Voicing):
    trend: str = setting("all", "Show", "trend", "Which words are listed.", choices=TRENDS)
    terms: str = setting(
        "both",
        "Of",
        "kind of term",
        "Words, phrases or both.",
        choices={"both": "Words and phrases", "words": "Words", "phrases": "Phrases"},
    )
    replacing: str | None = setting(
        None,
        "In place of",
        "falling word",
        "It lists the rising words that took over its contexts.",
        kind=str,
    )
