"""From what is typed in the search box to targets, and back."""

from explorer.corpus.cache import remembered
from explorer.corpus.queries.syntax import LONGEST_QUERY, separate, unquoted
from explorer.corpus.store import Corpus

# A word with more uses is slow to count, and too general to make a good first picture.
_MOST_OPENING_USES = 200_000
# A corpus this large is seldom in memory when it opens, and each use is then a read from the disk.
_LARGE_TOKENS, _MOST_USES_FROM_DISK = 100_000_000, 500


@remembered
def opening_words(corpus: Corpus) -> list[str]:
    """The corpus's suggested words or, if it has none, frequent ones."""
    vocabulary = corpus.vocabulary
    most = _MOST_USES_FROM_DISK if corpus.manifest.tokens > _LARGE_TOKENS else _MOST_OPENING_USES
    quick = vocabulary.is_context & (vocabulary.counts <= most)
    frequent = vocabulary.spell(quick.nonzero()[0][:5]) or [vocabulary[0]]
    return corpus.manifest.suggested_words or frequent


def split_query(corpus: Corpus, typed: str) -> list[str]:
    """The targets typed, which commas part."""
    if corpus.vocabulary.words.index_of(typed.strip()) is not None:
        return [typed.strip()]  # Even if it holds a comma or a quotation mark.
    if (whole := unquoted(typed)) != typed:
        return [whole]
    return [unquoted(piece) for piece in separate(typed[: LONGEST_QUERY + 1])]


def as_typed(corpus: Corpus, label: str) -> str:
    """A target as `split_query` would read it back."""
    return label if split_query(corpus, label) == [label] else f'"{label}"'
