"""Which language a text is in."""

import re
from collections import Counter
from collections.abc import Sequence

from explorer.errors import LexidriftError
from explorer.ingest.documents import Document
from explorer.ingest.stopwords import function_words, listed_languages

_SAMPLED_DOCUMENTS = 20
_SAMPLED_CHARACTERS = 200_000
# Function words are over a third of running text. A related language's list covers less, in fewer words.
_MIN_SHARE = 0.25
_MIN_DISTINCT = 8


def suggest_language(documents: Sequence[Document]) -> str | None:
    """The language whose function words best cover the text, or None if none covers it well."""
    sampled = documents[:: len(documents) // _SAMPLED_DOCUMENTS + 1]
    counts: Counter[str] = Counter()
    for document in sampled:
        with document.open() as text:
            counts.update(re.findall(r"[^\W\d_]+", text.read(_SAMPLED_CHARACTERS // len(sampled)).lower()))
    found = {
        code: [counts[word] for word in function_words(code) if word in counts] for code in listed_languages()
    }
    best = max(found, key=lambda code: sum(found[code]))
    convincing = sum(found[best]) >= _MIN_SHARE * counts.total() and len(found[best]) >= _MIN_DISTINCT
    return best if convincing else None


def language_code(given: str) -> str:
    """`EN`, `en-GB` and `en_US` are all `en`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", given.strip().lower())):
        raise LexidriftError(
            f"“{given}” is not a language code. Give two or three letters, such as: {', '.join(listed_languages())}."
        )
    return match[1]
