"""From what is typed in the search box to targets, and back."""

import re

from explorer.corpus.cache import remembered
from explorer.corpus.store import Corpus
from explorer.corpus.targets import LONGEST_QUERY, resolve, unquoted
from explorer.errors import LexidriftError

# Words that stand together less often than this were meant as separate targets.
_PHRASE_SENTENCES = 3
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
    """The targets typed. Commas part them, + joins a set, and spaces make a phrase if the corpus has it."""
    for whole in (typed.strip(), typed.strip()[1:-1] if typed.strip()[:1] == '"' else ""):
        if whole and " " not in whole and corpus.vocabulary.words.index_of(whole) is not None:
            return [whole]  # Even if it holds a comma or a quotation mark.
    targets = []
    for piece in filter(None, map(str.strip, re.split(r"[,;](?!\d)", typed[:LONGEST_QUERY]))):
        bare = unquoted(piece)
        targets += [bare] if bare != piece or "+" in piece or _is_phrase(corpus, piece) else piece.split()
    return targets


def _is_phrase(corpus: Corpus, text: str) -> bool:
    try:
        return len(resolve(corpus, text).sentences(corpus)) >= _PHRASE_SENTENCES
    except LexidriftError:
        return False


def as_typed(corpus: Corpus, label: str) -> str:
    """A target as `split_query` would read it back."""
    return label if split_query(corpus, label) == [label] else f'"{label}"'
