"""The forms that one term of a query takes: a word, a wildcard, an exact form, or a token of CQL."""

import re
from functools import reduce
from operator import and_, or_

import numpy as np
import polars as pl

from explorer.corpus.lemmas import plain_spelling
from explorer.corpus.queries.matching import Slot
from explorer.corpus.vocabulary import Vocabulary, fold
from explorer.errors import LexidriftError, UnknownWordError

LONGEST_REPEAT = 20
_TEST = re.compile(r'\s*(\w+)\s*(!?=)\s*"((?:[^"\\]|\\.)*)"\s*(%c)?\s*([&|]|$)')
_TOKEN = re.compile(r"(?s)\[(.*)\](?:\{(\d{1,9})(?:,(\d{1,9}))?\}|(\?))?")


def forms_of_word(vocabulary: Vocabulary, word: int) -> np.ndarray:
    """Its own, and those of other words that are written as it is."""
    return (vocabulary.form_words == word) | (vocabulary.spelled_as == word)


def plain_forms(vocabulary: Vocabulary, text: str) -> np.ndarray:
    """A word in any inflection, and whatever else is written as it was typed."""
    word = vocabulary.require(text)
    if vocabulary[word] == text:
        return forms_of_word(vocabulary, word)
    if vocabulary.is_tagged and fold(vocabulary[word]) != fold(text):
        forms = (vocabulary.lemmas == vocabulary.lemmas[word]).to_numpy()[vocabulary.form_words]
    else:
        forms = forms_of_word(vocabulary, word)
    # A form that is a word of its own, as US is, belongs to that.
    is_free = ~vocabulary.forms.gather(alike := (vocabulary.folded_forms == fold(text)).arg_true()).is_in(
        vocabulary.words.implode()
    )
    forms[alike.filter(is_free).to_numpy()] = True
    return forms


def term_forms(vocabulary: Vocabulary, text: str) -> np.ndarray:
    """A mark for each form. What the corpus has as it was typed is never read as a sign."""
    if vocabulary.find(text) is not None:
        return plain_forms(vocabulary, text)
    bare, _, tag = text.rpartition("_")
    if text[0] + text[-1] == "{}" and len(text) > 2:
        return vocabulary.form_words == vocabulary.require(text[1:-1])
    if bare and tag and (vocabulary.tags is not None or tag.isupper()):
        forms = term_forms(vocabulary, bare) & _fitting(_tags(vocabulary), _wild(tag), ignore_case=True)
    elif text[0] == "=" and len(text) > 1:
        forms = _fitting(vocabulary.plain_forms, _wild(text[1:]))
    elif re.search("[*?]", text):
        forms = _fitting(vocabulary.plain_forms, _wild(text), ignore_case=True)
    else:
        return plain_forms(vocabulary, text)
    if not forms.any():
        raise UnknownWordError(text, [])
    return forms


def _wild(text: str) -> str:
    return pl.escape_regex(plain_spelling(text)).replace(r"\*", "(?s:.*)").replace(r"\?", ".?")


def _fitting(values: pl.Series, pattern: str, *, ignore_case: bool = False) -> np.ndarray:
    """Polars' expressions take time in step with the text, whatever is typed."""
    try:
        values[:0].str.contains(pattern)  # Alone, so that it cannot close the brackets around it.
        return values.str.contains(f"^(?{'i' * ignore_case}:{pattern})$").to_numpy()
    except pl.exceptions.ComputeError as error:
        raise LexidriftError(f"“{pattern}” is not a regular expression that can be used here.") from error


def _tags(vocabulary: Vocabulary) -> pl.Series:
    if vocabulary.tags is None:
        raise LexidriftError(
            "This corpus has no parts of speech. Build it from tagged text, such as CoNLL-U."
        )
    return vocabulary.tags


def cql_slot(vocabulary: Vocabulary, text: str) -> Slot:
    """One token, such as [lemma="free" & pos!="VERB"] or []{0,2}. As in CQP, & binds before |."""
    if not (token := _TOKEN.fullmatch(text)):
        raise LexidriftError(f"“{text}” has no limit. Give the fewest and most tokens, as in []{{0,5}}.")
    least, most = (0, 1) if token[4] else (int(token[2] or 1), int(token[3] or token[2] or 1))
    if not max(least, 1) <= most <= LONGEST_REPEAT:
        raise LexidriftError(
            f"In “{text}”, a token can be repeated from 0 to {LONGEST_REPEAT} times, fewest first."
        )
    rest, alternatives = token[1].strip(), list[list[np.ndarray]]([[]])
    if not rest:
        return Slot(None, least, most)
    while test := _TEST.match(rest):
        name, sign, pattern, case, joint = test.groups()
        alternatives[-1].append(_tested(vocabulary, name, pattern, bool(case)) == (sign == "="))
        if not joint:
            return Slot(
                np.flatnonzero(reduce(or_, (reduce(and_, each) for each in alternatives))), least, most
            )
        alternatives += [[]] if joint == "|" else []
        rest = rest[test.end() :]
    raise LexidriftError(f'“{text}” is not a token of CQL. One looks like [lemma="free" & word!="free.*"%c].')


def _tested(vocabulary: Vocabulary, name: str, pattern: str, ignore_case: bool) -> np.ndarray:
    if name == "lemma":
        return _fitting(vocabulary.lemmas, pattern, ignore_case=ignore_case)[vocabulary.form_words]
    if name not in ("word", "pos", "tag"):
        raise LexidriftError(f"A token has no “{name}”. It has a word, a lemma and a pos.")
    values = vocabulary.plain_forms if name == "word" else _tags(vocabulary)
    return _fitting(values, pattern, ignore_case=ignore_case)
