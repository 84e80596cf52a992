"""Changes to a corpus's documents. Each is a job, which the page asks after until it is done."""

from dataclasses import dataclass, field

import explorer
from explorer.api.documents import edited, grown, listed
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.ingest.inputs.columns import ColumnError
from explorer.ingest.recipe import Recipe
from explorer.ingest.report import stored_report
from explorer.progress import Progress
from explorer.web.shared.activity import awaited
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.wording import counted


@dataclass(frozen=True)
class _Revision:
    #: Tells one change from another, so that asking again starts nothing.
    ticket: str
    #: A corpus of the library, in place of the open one.
    key: str = ""
    #: A document's row and name, and its new values.
    row: int = 0
    name: str = ""
    values: dict[str, str] = field(default_factory=dict)
    name_fields: str = ""
    #: Uploaded files: texts to add, or a table of metadata.
    draft: str = ""
    is_table: bool = False


def _revise(visit: Visit) -> Reply:
    wanted, drafts = visit.asks(_Revision), visit.workshop.drafts
    folder = visit.workshop.library.find(wanted.key) if wanted.key else visit.whole.folder

    def work(progress: Progress) -> str:
        corpus = Corpus(folder)  # Another change may have come first.
        if wanted.name_fields:
            explorer.set_documents(corpus, name_fields=wanted.name_fields, progress=progress)
        elif wanted.draft:
            try:
                return _uploaded(corpus, visit, wanted, progress)
            finally:
                drafts.discard(wanted.draft)
        elif listed(corpus).rows["document"].slice(wanted.row, 1).to_list() == [wanted.name]:
            edited(corpus, {wanted.row: wanted.values}, progress)
        else:
            raise LexidriftError("The documents have changed since this list was drawn. Reload the page.")
        return "Saved."

    job = awaited(visit, (_revise, wanted.ticket), "Changing the documents", work)
    if job.failure:
        raise LexidriftError(job.failure)
    return Reply(data=job.result, pending=not job.finished.is_set())


def _uploaded(corpus: Corpus, visit: Visit, wanted: _Revision, progress: Progress) -> str:
    survey = visit.workshop.drafts.require(wanted.draft).surveyed()
    if wanted.is_table:
        explorer.set_documents(corpus, survey.inputs[0], progress=progress)
        return "The table is loaded."
    before = len(stored_report(corpus)["skipped"])
    try:
        after = grown(corpus, lambda _, recipe, step: survey.material(recipe, step), Recipe(), progress)
    except ColumnError as error:  # Its hint names the command line's options.
        raise LexidriftError(error.cause) from error
    added, undated = (
        getattr(after.manifest, name) - getattr(corpus.manifest, name)
        for name in ("documents", "undated_documents")
    )
    skipped = len(stored_report(after)["skipped"]) - before
    return " ".join(
        [
            f"Added {counted(added, 'document')}.",
            *[f"Undated among them: {undated:,}."] * bool(undated and corpus.manifest.first_year is not None),
            *[f"Skipped: {skipped:,}. The report, under Corpora, says why."] * (skipped > 0),
        ]
    )


PANEL = Panel("revise", _revise)
