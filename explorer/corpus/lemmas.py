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
_VARIANTS = str.maketrans("’ʼ‐‑", "''--", "\u00ad")


@lru_cache
def can_lemmatise(language: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def plain_spelling(form: str) -> str:
    """A form without ligatures, long s, curly apostrophes or soft hyphens, and with its accents composed."""
    return unicodedata.normalize("NFKC", form).translate(_VARIANTS)


def word_of(form: str, language: str | None) -> str:
    """The lemma of `form` in `language` or, with no language, its plain lower-case spelling."""
    plain = plain_spelling(form)
    if language is None or not plain:
        return plain.lower()
    lemmatise = _lemmatiser()
    if language in CAPITAL_NOUNS:
        return lemmatise(plain.capitalize() if plain.isupper() else plain, language)
    lemma = lemmatise(plain.lower(), language).lower()
    # An acronym that the dictionary knows is no inflection: AIDS is not aid, and US is not we.
    if plain.isupper() and plain.isalpha() and lemma != plain.lower() and lemmatise(plain, language) == plain:
        return plain
    # The dictionary knows the plural of a name (Americans) only by its capital.
    return (
        lemmatise(plain.capitalize(), language).lower()
        if lemma == plain.lower() and plain != lemma
        else lemma
    )


@cache
def _lemmatiser() -> Callable[[str, str], str]:
    import simplemma

    return simplemma.Lemmatizer(cache_max_size=0).lemmatize
