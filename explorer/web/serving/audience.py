"""Whom an app serves, and what the apps of all corpora then share."""

from dataclasses import dataclass, field

from explorer.corpus.library import Library
from explorer.corpus.store import Corpus
from explorer.web.serving.drafts import Drafts
from explorer.web.serving.jobs import Jobs


@dataclass(frozen=True)
class Workshop:
    """The owner, on their own machine."""

    library: Library
    drafts: Drafts
    jobs: Jobs = field(default_factory=Jobs)


@dataclass(frozen=True)
class Publication:
    """Visitors, who can change nothing on the server."""

    #: What a proxy puts before each path.
    prefix: str
    #: The corpus's name in addresses, under which a browser also keeps its notebook.
    key: str
    #: Each published corpus, by its address.
    links: dict[str, Corpus]
    jobs: Jobs
