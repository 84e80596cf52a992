"""From a written form to its word. Builds and queries share this, so that they agree."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

#: Those with a stop list. The lemmatiser knows more, which can be named by their codes.
LANGUAGES = {
    "nl": "Dutch",
    "en": "English",
    "fr": "French",
    "de": "German",
    "it": "Italian",
    "la": "Latin",
    "ru": "Russian",
    "es": "Spanish",
    "sv": "Swedish",
}
# Languages in which a capital tells a noun from another word (Macht, macht).
CAPITAL_NOUNS = {"de", "lb"}
#: Early German print has a small e above a vowel for its umlaut.
VARIANTS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u0364": "\u0308"}
_VARIANTS = str.maketrans({**VARIANTS, "\u00ad": ""})
# Languages in which I is the capital of ı.
_DOTLESS = {"tr", "az", "crh"}


@lru_cache
def can_lemmatise(language: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def plain_spelling(form: str) -> str:
    """A form without ligatures, long s, curly apostrophes or soft hyphens, and with its accents composed."""
    return form if form.isascii() else unicodedata.normalize("NFKC", form.translate(_VARIANTS))


def lower_case(form: str, language: str | None) -> str:
    plain = plain_spelling(form).replace("İ", "i")
    return (plain.replace("I", "ı") if language in _DOTLESS else plain).lower()


def word_of(form: str, language: str | None) -> str:
    """The lemma of `form` or, in a language that has none, its plain lower-case spelling."""
    plain, lower = plain_spelling(form), lower_case(form, language)
    if language is None or not can_lemmatise(language) or not plain:
        return lower
    lemmatise = _lemmatiser()
    if language in CAPITAL_NOUNS:
        return lemmatise(plain.capitalize() if plain.isupper() else plain, language)
    lemma = lower_case(lemmatise(lower, language), language)
    # An acronym that the dictionary knows is no inflection: AIDS is not aid, and US is not we.
    if plain.isupper() and plain.isalpha() and lemma != lower and lemmatise(plain, language) == plain:
        return plain
    # The dictionary knows the plural of a name (Americans) only by its capital.
    return (
        lower_case(lemmatise(plain[0] + lower[1:], language), language)
        if lemma == lower and plain != lemma
        else lemma
    )


@cache
def _lemmatiser() -> Callable[[str, str], str]:
    import simplemma

    return simplemma.Lemmatizer(cache_max_size=0).lemmatize
