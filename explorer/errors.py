"""The one error that users are meant to see."""


class LexidriftError(Exception):
    """A mistake the user can mend. The message gives the value, the cause and the fix."""


class UnknownWordError(LexidriftError):
    """The corpus does not hold a word; `suggestions` are its nearest spellings."""

    def __init__(self, word: str, suggestions: list[str]) -> None:
        hint = f" Did you mean: {', '.join(suggestions)}?" if suggestions else ""
        super().__init__(f"“{word}” does not occur in this corpus.{hint}")
        self.word = word
        self.suggestions = suggestions
