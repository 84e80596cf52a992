"""Which language a text is in."""

import re
from collections import Counter
from collections.abc import Sequence

from explorer.errors import LexidriftError
from explorer.ingest.inputs.documents import Document
from explorer.ingest.text.stopwords import function_words, listed_languages

_SAMPLED_DOCUMENTS = 200
_SAMPLED_CHARACTERS = 200_000
# Function words are over a third of running text, even in Latin.
_MIN_SHARE = 0.2
_MAX_FOREIGN = 0.25
_MIN_DISTINCT = 8


def suggest_language(documents: Sequence[Document]) -> str | None:
    """The language whose function words best cover the text, or None if none covers it well."""
    sampled = documents[:: len(documents) // _SAMPLED_DOCUMENTS + 1]
    text = " ".join(document.opening(_SAMPLED_CHARACTERS // len(sampled)) for document in sampled)
    counts = Counter(re.findall(r"[^\W\d_]+", text.lower()))
    if (
        100 * text.count("ı") > len(text) and "ə" not in text
    ):  # It has no list here, but its capitals need it.
        return "tr"
    found = {
        code: {word: counts[word] for word in function_words(code) if word in counts}
        for code in listed_languages()
    }
    best = max(found, key=lambda code: sum(found[code].values()))
    covered = sum(found[best].values())
    # A related language shares some function words, but has short, frequent words of its own too.
    foreign = sum(
        count for word, count in counts.most_common(30) if len(word) < 4 and word not in found[best]
    )
    convincing = covered >= _MIN_SHARE * counts.total() and len(found[best]) >= _MIN_DISTINCT
    return best if convincing and foreign <= _MAX_FOREIGN * covered else None


def language_of(documents: Sequence[Document], given: str | None) -> str | None:
    """The language given, in which `EN`, `en-GB` and `en_US` are all `en`, or else the one suggested."""
    if not given:
        return suggest_language(documents)
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", given.strip().lower())):
        raise LexidriftError(
            f"“{given}” is not a language code. Give two or three letters, such as: {', '.join(listed_languages())}."
        )
    return "nb" if match[1] == "no" else match[1]  # The lemmatiser knows Norwegian as Bokmål.
