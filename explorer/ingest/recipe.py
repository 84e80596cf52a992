"""The options of a build. Light on imports, so that the command line can list them at once."""

from dataclasses import dataclass

from explorer.corpus.manifest import StopList
from explorer.settings import Settings, setting


@dataclass(frozen=True)
class Recipe(Settings):
    """How to read texts and build a corpus. What is None is worked out from the texts."""

    name: str = setting("", "Name", "name of the corpus", "By default, the folder's.", kind=str)
    language: str | None = setting(
        None,
        "Language",
        "language's code",
        "Such as en, de or la. By default, suggested from the text.",
        kind=str,
    )
    tokenised: bool = setting(
        False,
        "Already tokenised: one sentence a line",
        "switch for tokenised text",
        "One sentence a line, split on spaces, tokens kept exactly.",
        kind=bool,
    )
    lemmatise: bool = setting(
        True, "Count lemmas", "switch for lemmas", "Word forms are counted otherwise.", kind=bool
    )
    pos: bool = setting(
        False,
        "Parts of speech",
        "switch for parts of speech",
        "It keeps them apart in annotated text, as in bank_NOUN.",
        kind=bool,
    )
    min_count: int = setting(
        3, "Fewest uses", "minimum count", "Rarer words are nobody's neighbour.", least=1
    )
    text_column: str | None = setting(
        None, "Text column", "column of text", "Or several, apart by commas. By default, guessed.", kind=str
    )
    date_column: str | None = setting(
        None, "Dates", "column of dates", "Or file-name, folder-name or none. By default, guessed.", kind=str
    )
    group_by: str | None = setting(
        None,
        "Groups",
        "column of groups",
        "Or folder, or file. They are compared, and any dates are kept.",
        kind=str,
    )
    name_fields: str | None = setting(
        None,
        "Fields in file names",
        "shape of file names",
        "For QAT_63_2008.txt, give country_session_year.",
        kind=str,
    )
    encoding: str | None = setting(
        None, "Encoding", "files' encoding", "Such as utf-8 or cp1252. By default, detected.", kind=str
    )
    reverse: bool = setting(
        False,
        "Put the groups in the opposite order",
        "switch for reversal",
        "It puts the groups in the opposite order.",
        kind=bool,
    )
    scheduler: str | None = setting(
        None, "Cluster", "address of a Dask scheduler", "Its workers share the build.", kind=str
    )
    credit: str = setting("", "Credit", "credit", "Where the texts are from.", kind=str)
    suggested_words: tuple[str, ...] = setting(
        (), "Try", "suggested word", "The app opens on the first.", kind=str
    )
    #: Words as the user listed them, or `StopList()` for the default. None keeps that of the corpus rebuilt.
    stop_list: frozenset[str] | StopList | None = None
    #: Whether the texts join a corpus that has dates, and whether those reach back to antiquity.
    is_addition: bool = False
    is_ancient: bool = False


#: The settings that say how files are read. A corpus keeps them for the files that are added to it.
READING = ("text_column", "date_column", "group_by", "name_fields", "encoding")
