"""What the apps of all corpora share on the owner's machine."""

from dataclasses import dataclass, field

from explorer.library import Library
from explorer.web.drafts import Drafts
from explorer.web.jobs import Jobs


@dataclass(frozen=True)
class Workshop:
    library: Library
    drafts: Drafts
    jobs: Jobs = field(default_factory=Jobs)
