"""UCD-Net's distances between a word's two periods, at the thresholds of the view."""

import math

from dash import html

from explorer.change.scorers.distances import degree_parts, path_distances, resistance_distances
from explorer.change.scorers.resistance import UNCONNECTED, target_network
from explorer.change.scoring import Scoring
from explorer.network.ego import settled
from explorer.network.view import THRESHOLDS, View
from explorer.web.serving.bounds import check_network, one_at_a_time
from explorer.web.shared.address import SUBJECT, keys_of
from explorer.web.shared.panel import Panel, Reply, Visit


def _show(visit: Visit) -> Reply:
    view, network = settled(visit.corpus, visit.address.view)
    scoring = Scoring.among(view.keywords())
    check_network(visit.corpus, scoring.min_pair_count, visit.bounds.pairs)
    with one_at_a_time():
        matrix, pairs = target_network(network, scoring)
        measured = [
            distance(matrix, pairs) for distance in (resistance_distances, degree_parts, path_distances)
        ]
    lines = []
    for word, resistance, degree, path in zip(network.words, *measured, strict=True):
        name = f"{word.label}: " if len(network.words) > 1 else ""
        if math.isnan(resistance):
            text = f"No distance through the network (resistance): {UNCONNECTED}"
        else:
            text = (
                f"Distance through the network (resistance) {resistance:.3g}, of which frequency alone gives "
                f"{degree:.3g} (degree part). Shortest path {path:.2f}."
            )
        lines.append(
            html.P(
                name + text, title="UCD-Net's distances between the two periods, at the present thresholds"
            )
        )
    return Reply(lines)


PANEL = Panel(
    "resistance",
    _show,
    (*SUBJECT, *keys_of(View, *THRESHOLDS)),
    ("resistance", None),
    "Distance through the network",
)
