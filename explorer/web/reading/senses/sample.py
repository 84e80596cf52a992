"""The third step: random uses, one at a time, with no sight of their dates or of the model's guess."""

from typing import Any

from dash import html

from explorer.reading.senses.model import Senses
from explorer.reading.senses.sample import FEWEST_TAGS, next_in, sample_of
from explorer.web.reading.parts import heading
from explorer.web.reading.senses.parts import KEYS, sense_buttons, senses_of, steps, use_text
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Panel, Reply, Visit


def _show(visit: Visit) -> Reply:
    senses = senses_of(visit)
    samples = [sample_of(senses, period) for period in visit.address.periods]
    # Only the total is shown, since a count for each period would give the last use's date away.
    done, needed = (
        sum(each.size for each in samples),
        sum(max(min(FEWEST_TAGS, len(each.order)) - each.size, 0) for each in samples),
    )
    progress: list[Any] = [f"{done:,} tagged. "]
    progress.append(
        f"{needed:,} more give the first intervals."
        if needed
        else action_button("See the shares", "change", {"tab": "senses-shares"}, className="quiet")
    )
    place = next_in(samples)
    return Reply(
        [
            heading(visit, f"The senses of “{senses.uses.target.label}”", {}),
            steps(visit),
            html.P(
                "These uses are drawn at random from each period. Their dates and the model's guesses are hidden, "
                "so your tags can correct the shares however wrong the model is.",
                className="help",
            ),
            html.P("Every use in these periods is tagged.", className="note")
            if place is None
            else _passage(senses, place),
            sense_buttons(senses, blind=True),
            html.P(progress, role="status", className="sampled"),
        ]
    )


def _passage(senses: Senses, place: int) -> html.Blockquote:
    corpus, sentence = senses.uses.corpus, int(senses.uses.sentences[place])
    owners = corpus.sentence_documents
    before, after = (
        html.Span(
            f" {corpus.text(other)} "
            if 0 <= other < len(owners) and owners[other] == owners[sentence]
            else "",
            className="muted",
        )
        for other in (sentence - 1, sentence + 1)
    )
    data: dict[str, Any] = {"data-use": senses.uses.identity(place)}
    return html.Blockquote([before, *use_text(senses, place), after], className="passage", dir="auto", **data)


PANEL = Panel("senses-sample", _show, KEYS, ("tab", "senses-sample"))
