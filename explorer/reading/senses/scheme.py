"""What a reader has decided about a word: its senses, and which uses belong to them."""

from dataclasses import dataclass

from explorer.errors import LexidriftError

#: What stands for no sense: in a prediction, in a tag, and in an address.
UNSURE, UNCLEAR = "unsure", "cannot tell"
_MOST_SENSES, _MOST_TAGS = 40, 2_000


@dataclass(frozen=True)
class Sense:
    key: str
    #: Empty until the reader gives one.
    name: str = ""
    definition: str = ""
    #: The identities of the uses that it began with, apart by spaces. They guide the model, but any tag outweighs them.
    seeds: str = ""


@dataclass(frozen=True)
class Tag:
    use: str
    #: A sense's key, or `UNCLEAR`.
    sense: str
    #: Empty for the reader's own.
    by: str = ""
    #: Whether it was given for the random sample, with no sight of the date or the model's guess.
    blind: bool = False


@dataclass(frozen=True)
class Scheme:
    senses: tuple[Sense, ...] = ()
    tags: tuple[Tag, ...] = ()
    #: Whether the reader worked with the encoder, which then also decides what `word@sense` finds.
    in_context: bool = False


def checked(scheme: Scheme) -> Scheme:
    if len(scheme.senses) > _MOST_SENSES or len(scheme.tags) > _MOST_TAGS:
        raise LexidriftError(f"A word can have up to {_MOST_SENSES} senses and {_MOST_TAGS:,} tags.")
    return scheme
