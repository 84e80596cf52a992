"""From what is typed to patterns and conditions. docs/queries.md has the grammar."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from explorer.corpus.queries.matching import Condition, Pattern, Slot
from explorer.corpus.queries.terms import cql_slot, forms_of_word, term_forms
from explorer.corpus.queries.tokens import UNSPACED, segmented, token_pattern
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError, UnknownWordError

LONGEST_QUERY = 2_000
_MOST_TERMS = 24
_FARTHEST = 50
_CQL = r'\[(?:"(?:[^"\\]|\\.)*+"|[^\]"])*+\](?:\{[\d,]*\}|[?*]|\+(?=\s*\[))?'
_QUOTED = r'["“„«][^"“”„«»]++["”“»]'
_PIECE = re.compile(rf"-?(?:{_CQL})|-?{_QUOTED}|\+|[^\s+]++")
_BETWEEN_TARGETS = re.compile(rf"{_CQL}|{_QUOTED}|([,;](?!\d))")


def unquoted(typed: str) -> str:
    """Without the quotation marks around a whole query. Those of “"a b" -"c d"” are not such."""
    whole = re.fullmatch(r'(?s)\s*["“„«](.+)["”“»]\s*', typed)
    return whole[1] if whole and not re.match(r'[^"“”„«»]*[^-=\s"“”„«»]["“”„«»]', whole[1]) else typed


def separate(typed: str) -> list[str]:
    """The queries in a list. A comma inside quotation marks or brackets is part of its query."""
    cuts = [-1, *(found.start() for found in _BETWEEN_TARGETS.finditer(typed) if found[1]), len(typed)]
    return [piece for start, end in pairwise(cuts) if (piece := typed[start + 1 : end].strip())]


@dataclass
class Phrase:
    """Terms in a row."""

    slots: list[Slot] = field(default_factory=list)
    #: Each term as it is best spelled, and as it was typed if it has punctuation that no token holds.
    labels: list[str] = field(default_factory=list)
    literals: list[str] = field(default_factory=list)

    @property
    def pattern(self) -> Pattern:
        if not any(slot.least and slot.forms is not None for slot in self.slots):
            raise LexidriftError(
                f"“{' '.join(self.labels)}” would match anywhere. Give a word that must be there."
            )
        return tuple(self.slots)


@dataclass(frozen=True, eq=False)
class Query:
    label: str
    #: Any of these is a use, if it meets all the conditions. Its sentence must also hold its literals.
    patterns: tuple[Pattern, ...]
    literals: tuple[tuple[str, ...], ...]
    conditions: tuple[Condition, ...] = ()


def _add(corpus: Corpus, phrase: Phrase, piece: str) -> None:
    vocabulary = corpus.vocabulary
    if re.fullmatch(_CQL, piece) and vocabulary.find(piece) is None:
        phrase.slots.append(cql_slot(vocabulary, piece))
        phrase.labels.append(piece)
    elif re.fullmatch(_QUOTED, piece) and vocabulary.find(piece) is None:
        for inner in piece[1:-1].split():
            _add(corpus, phrase, inner)
    else:
        marks = _term(corpus, phrase, piece)
        phrase.slots += [Slot(np.flatnonzero(each)) for each in marks]
        lower = vocabulary.find(piece.lower()) if len(marks) == 1 else None
        is_same = lower is not None and lower == vocabulary.find(piece) and corpus.manifest.unit != "tokens"
        phrase.labels.append(piece.lower() if is_same else piece)
    if len(phrase.slots) > _MOST_TERMS:
        raise LexidriftError(f"A phrase can have up to {_MOST_TERMS} words.")


def _term(corpus: Corpus, phrase: Phrase, piece: str) -> list[np.ndarray]:
    """One that is no token, such as Mr. or 9/11, is cut up as the texts were."""
    try:
        return [term_forms(corpus.vocabulary, piece)]
    except UnknownWordError:
        import regex

        sign, bare = "=" * piece.startswith("="), piece.removeprefix("=")
        tokens = regex.findall(token_pattern(corpus.manifest.language), bare)
        if tokens == [bare] and regex.search("|".join(UNSPACED), bare):
            tokens = segmented(bare)
        is_known = tokens and all(corpus.vocabulary.find(token) is not None for token in tokens)
        if not is_known or tokens == [bare] or re.search(r'[*?_{}"]|^[-~\[]', bare):
            raise
        phrase.literals.append(bare)
        return [term_forms(corpus.vocabulary, sign + token) for token in tokens]


def parse(corpus: Corpus, typed: str) -> Query:
    if len(typed) > LONGEST_QUERY:
        raise LexidriftError(f"A query can have up to {LONGEST_QUERY:,} characters.")
    vocabulary, members = corpus.vocabulary, [Phrase()]
    is_word = vocabulary.find(typed) is not None  # Even if it holds a + or a quotation mark.
    pieces = [typed.strip()] if is_word else _PIECE.findall(typed)
    if len(pieces) > 2 * _MOST_TERMS:
        raise LexidriftError(f"A query can have up to {_MOST_TERMS} words.")
    conditions: list[tuple[int, Phrase]] = []
    for place, piece in enumerate(pieces):
        if near := not is_word and re.fullmatch(r"~(\d{1,9})", piece):
            if not 0 < int(near[1]) <= _FARTHEST:
                raise LexidriftError(f"“{piece}” is no distance. Give from ~1 to ~{_FARTHEST}.")
            conditions.append((int(near[1]), Phrase()))
        elif place and piece[0] == "-" and len(piece) > 1:
            conditions.append((0, excluded := Phrase()))
            _add(corpus, excluded, piece[1:])
        elif conditions and (
            piece == "+"
            or (conditions[-1][1].slots and not (piece[0] == pieces[place - 1].lstrip("-")[0] == "["))
        ):
            raise LexidriftError(
                f"In “{typed}”, it is not clear what “{piece}” belongs to. Put the words to find first, "
                'and a phrase after - or ~5 in quotation marks, as in: security -"security council"'
            )
        elif piece == "+" and not is_word:
            members.append(Phrase())
        else:
            _add(corpus, conditions[-1][1] if conditions else members[-1], piece)
    members = [each for each in members if each.slots]
    if not members or not all(phrase.slots for _, phrase in conditions):
        raise LexidriftError(f"“{typed}” lacks a word. A query looks like: security ~5 food")
    return _query(corpus, members, conditions)


def _query(corpus: Corpus, members: list[Phrase], conditions: list[tuple[int, Phrase]]) -> Query:
    named = {_label(corpus, each): each for each in members}
    taken = np.concatenate(
        [slot.forms for each in members for slot in each.pattern if slot.forms is not None]
    )
    label, built = " + ".join(named), []
    for near, phrase in conditions:
        own = " ".join(phrase.labels)
        own = f'"{own}"' if len(phrase.labels) > 1 and own[0] != "[" else own
        label += f" ~{near} {own}" if near else f" -{own}"
        overlaps = any(slot.forms is not None and np.isin(slot.forms, taken).any() for slot in phrase.slots)
        built.append(Condition(phrase.pattern, near, overlaps))
    patterns, literals = zip(*((each.pattern, tuple(each.literals)) for each in named.values()), strict=True)
    return Query(label, patterns, literals, tuple(built))


def _label(corpus: Corpus, phrase: Phrase) -> str:
    """A lone word goes by its dictionary form, if that finds the same."""
    vocabulary, typed = corpus.vocabulary, " ".join(phrase.labels)
    word, forms = vocabulary.find(typed) if len(phrase.slots) == 1 else None, phrase.slots[0].forms
    if (
        word is not None
        and forms is not None
        and np.array_equal(forms, np.flatnonzero(forms_of_word(vocabulary, word)))
    ):
        return vocabulary[word]
    # A word that starts with a hyphen must not be read back as an exclusion.
    return " ".join(
        f'"{each}"' if place and each[0] in "-~" else each for place, each in enumerate(phrase.labels)
    )
