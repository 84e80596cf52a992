"""A picture as Cytoscape elements, and how they are drawn."""

from typing import Any

from explorer.drawing.looks import FONT, edge_look
from explorer.drawing.picture import Picture


def elements(picture: Picture) -> list[dict[str, Any]]:
    drawn: list[dict[str, Any]] = []
    for node, data in picture.graph.nodes(data=True):
        # A bit for each period in which the node is linked, for the scrubber.
        periods = 1 << data["period_number"] - 1 if data["role"] == "target" else data["linked_in"]
        about = {
            "id": node,
            "word": data["word"],
            "role": data["role"],
            "side": data["side"],
            "periods": periods,
        }
        drawn.append(
            {
                "data": about | picture.looks[node],
                "position": dict(zip("xy", picture.positions[node], strict=True)),
            }
        )
    for first, second, score in picture.graph.edges(data="ppmi"):
        # The id follows from the ends alone: Cytoscape loses an edge whose id was another's.
        source, target = sorted((first, second))
        ends = {"id": f"{source}\t{target}", "source": source, "target": target}
        drawn.append({"data": ends | edge_look(picture.looks, first, second, score)})
    return drawn


def _rule(selector: str, **style: Any) -> dict[str, Any]:
    return {"selector": selector, "style": {name.replace("_", "-"): value for name, value in style.items()}}


STYLESHEET = [
    _rule(
        "node",
        label="data(label)",
        width="data(w)",
        height="data(h)",
        shape="round-rectangle",
        font_size="data(font)",
        font_family=FONT,
        color="data(ink)",
        text_valign="center",
        min_zoomed_font_size=5,
        background_color="data(fill)",
        border_color="data(colour)",
        border_width=1,
        overlay_opacity=0,
    ),
    _rule(
        'node[role="neighbour"][side="earlier"]',
        shape="polygon",
        shape_polygon_points="data(points)",
        text_margin_x=2,
    ),
    _rule(
        'node[role="neighbour"][side="later"]',
        shape="polygon",
        shape_polygon_points="data(points)",
        text_margin_x=-2,
    ),
    _rule('node[side="shared"]', border_width=2),
    _rule('node[side="indirect"]', border_style="dotted"),
    _rule(
        'node[role="target"]',
        font_weight="bold",
        text_wrap="wrap",
        line_height=1.15,
        border_width=2,
        z_index=2,
    ),
    _rule("edge", curve_style="haystack", haystack_radius=0, width="data(width)", line_color="data(colour)"),
    _rule('edge[kind="inner"]', z_index=1),
    _rule("edge.dark", line_opacity=0.3),
    _rule(".faded", opacity=0.13),
    _rule("edge.raised", line_color="#858c98", line_opacity=1, z_index=3),
    _rule("node.chosen", border_color="#e0a800", border_width=3),
    _rule("edge.chosen", line_color="#e0a800", line_opacity=1, width=3, z_index=4),
]
