"""A picture as a self-contained SVG figure, with its legend and its source."""

import textwrap
from collections.abc import Iterator
from html import escape
from typing import Any

from explorer.drawing import theme
from explorer.drawing.looks import FONT, edge_look, text_width
from explorer.drawing.picture import Picture

_MARGIN = 20
_LINE = 19


def svg_figure(picture: Picture, source: str) -> str:
    graph, looks, at = picture.graph, picture.looks, picture.positions
    left, top = (min(at[n][axis] - looks[n][size] / 2 for n in graph) for axis, size in enumerate("wh"))
    right, bottom = (max(at[n][axis] + looks[n][size] / 2 for n in graph) for axis, size in enumerate("wh"))
    width = max(right - left, 640)
    left -= (width - (right - left)) / 2
    parts = []
    for first, second, data in graph.edges(data=True):
        look = edge_look(looks, first, second, data["ppmi"])
        ends = "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*at[first], *at[second])
        parts.append(f'<path d="{ends}" stroke="{look["colour"]}" stroke-width="{look["width"]}"/>')
    parts += [_node(looks[node], graph.nodes[node]["side"], *at[node]) for node in graph]
    x, y = left, bottom + 1.6 * _LINE
    for entry in picture.legend():
        room = text_width(entry["name"]) * 13 + 34
        if x + room > left + width:
            x, y = left, y + _LINE
        parts += [
            f'<circle cx="{x + 5:.1f}" cy="{y - 4:.1f}" r="5" fill="{entry["colour"]}"/>',
            svg_text(entry["name"], x + 15, y, 13),
        ]
        x += room
    for line in _caption(picture, source, int(width / 5.6)):
        y += 0.8 * _LINE if line else 6
        parts.append(svg_text(line, left, y, 10.5, theme.MUTED))
    box = [
        round(value, 1)
        for value in (left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, y - top + 2 * _MARGIN)
    ]
    return _document(box, picture.title, parts)


def _document(box: list[float], title: str, parts: list[str]) -> str:
    x, y, width, height = box
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{x} {y} {width} {height}" '
        f'width="{width}" height="{height}" font-family="{FONT}">'
    )
    paper = f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>'
    return "\n".join([opening, f"<title>{escape(title)}</title>", paper, *parts, "</svg>\n"])


def _caption(picture: Picture, source: str, characters: int) -> Iterator[str]:
    yield ""
    ego = picture.ego
    first, second = (
        (each.label for each in ego.periods)
        if len(ego.periods) == 2
        else (f"the {side} half" for side in ego.sides.values())
    )
    key = f"Tags point left for words linked only in {first}, and right for only in {second}."
    yield from textwrap.wrap(f"{key} Rounded words are linked in both.", characters)
    yield "Only each period's strongest links are drawn."
    yield from textwrap.wrap(source, characters, break_on_hyphens=False)


def svg_text(text: str, x: float, y: float, size: float, colour: str = theme.INK, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{colour}"{more}>{escape(text)}</text>'


def _node(look: dict[str, Any], side: str, x: float, y: float) -> str:
    w, h, lines = look["w"], look["h"], look["label"].split("\n")
    paint = f'fill="{look["fill"]}" stroke="{look["colour"]}" stroke-width="{2 if side == "shared" else 1}"'
    if "points" in look:
        unit = [float(value) for value in look["points"].split()]
        corners = " ".join(
            f"{x + u * w / 2:.1f},{y + v * h / 2:.1f}" for u, v in zip(unit[::2], unit[1::2], strict=True)
        )
        shape = f'<polygon points="{corners}" {paint}/>'
    else:
        dotted = ' stroke-dasharray="1 2"' if side == "indirect" else ""
        shape = (
            f'<rect x="{x - w / 2:.1f}" y="{y - h / 2:.1f}" width="{w}" height="{h}" rx="5" {paint}{dotted}/>'
        )
    style = ' text-anchor="middle"' + ' font-weight="bold"' * (len(lines) > 1)
    baselines = (
        y + look["font"] * (0.35 + 1.15 * (number - (len(lines) - 1) / 2)) for number in range(len(lines))
    )
    return shape + "".join(
        svg_text(line, x, base, look["font"], look["ink"], style)
        for line, base in zip(lines, baselines, strict=True)
    )
