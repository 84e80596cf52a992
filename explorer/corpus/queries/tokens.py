"""What a token is. Builds and queries share this, so that they agree."""

_PIECE = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad\u200c\u200d]*"
# A hyphen, an apostrophe or Tibetan's tsheg inside a word, or a hyphen at the end of a line.
_WORD = rf"{_PIECE}(?:['’‐‑་-]{_PIECE}|[-‐¬⸗\u00ad][ \t]*\n[ \t]*\p{{L}}[\p{{L}}\p{{M}}]*)*"
# A prefix whose line break has become a space. Short words are left apart, for “pre- and post-war”.
_PREFIXED = r"(?i:anti|co|inter|multi|neo|non|post|pre|re|self|semi|sub)- \p{L}{4}"
_INITIALS = r"(?:\p{Lu}\.){2,}"
_NUMBER = r"\d+(?:[.,]\d+)+"
_ELISIONS = {
    "fr": r"(?i:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)['’]",
    "it": r"(?i:[cdlmnstv]|un|all|coll|dall|dell|nell|sull|quell|quest|anch|senz)['’]",
}
#: Scripts that are written without spaces, each with a length that its words stay under, on average.
UNSPACED = {
    r"[\p{Han}\p{Hiragana}\p{Katakana}ー]": 3,
    r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]": 8,
    r"[\p{Tibetan}]": 12,
}


def token_pattern(language: str | None) -> str:
    elision = [_ELISIONS[language]] if language in _ELISIONS else []
    return "|".join([_INITIALS, _NUMBER, *elision, _PREFIXED + _WORD, _WORD])


def segmented(token: str) -> list[str]:
    """A run of a script that has no spaces, in words by ICU's dictionaries. Tibetan has none, and gives syllables."""
    from icu4py.breakers import WordBreaker

    return [word for word in WordBreaker(token, "und") if word[0].isalnum()]
