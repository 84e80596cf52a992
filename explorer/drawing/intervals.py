"""Shares with their intervals across periods, as an SVG figure that needs no colour."""

import textwrap
from collections.abc import Mapping, Sequence

from explorer.drawing.looks import FONT, text_width
from explorer.drawing.svg import svg_text

#: A share and the ends of its interval. A guess has no interval, and an empty period no share.
Point = tuple[float | None, float | None, float | None]
_LEFT, _TOP, _HEIGHT, _LEAST_WIDTH, _COLUMN = 64, 16, 280, 560, 132
_MARKS = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-4.5-4.5h9v9h-9z",
    "M0-6L5.5 4.5h-11z",
    "M0-6.5L6 0 0 6.5-6 0z",
    "M0 6L5.5-4.5h-11z",
)
_DASHES = ("none", "7 4", "2 3", "9 3 2 3")
_BLACK, _GREY = "#000", "#888"


def interval_figure(
    axis: str,
    periods: Sequence[tuple[str, str]],
    series: Mapping[str, Sequence[Point]],
    notes: Sequence[str],
    *,
    is_series: bool,
) -> str:
    """`periods` have a label and a line to go under it. Lines join the points only if they are a series in time."""
    width = max(_LEAST_WIDTH, _COLUMN * len(periods))
    step, bottom, middle = width / len(periods), _TOP + _HEIGHT, ' text-anchor="middle"'
    parts = [f'<path d="M{_LEFT} {_TOP}V{bottom}h{width}" fill="none" stroke="{_BLACK}"/>']
    for tick in range(0, 101, 20):
        y = bottom - _HEIGHT * tick / 100
        parts += [
            f'<path d="M{_LEFT} {y}h-5" stroke="{_BLACK}"/>',
            svg_text(f"{tick}%", _LEFT - 8, y + 4, 12, _BLACK, ' text-anchor="end"'),
        ]
    parts.append(svg_text(axis, -(_TOP + _HEIGHT / 2), 16, 13, _BLACK, f'{middle} transform="rotate(-90)"'))
    for place, (label, under) in enumerate(periods):
        x = _LEFT + step * (place + 0.5)
        parts += [
            svg_text(label, x, bottom + 19, 13, _BLACK, middle),
            svg_text(under, x, bottom + 34, 11, _BLACK, middle),
        ]
    x, y, gap = float(_LEFT), bottom + 62.0, min(16, 0.7 * step / len(series))
    for number, (name, points) in enumerate(series.items()):
        shift = gap * (number - (len(series) - 1) / 2)
        places = [
            (
                _LEFT + step * (place + 0.5) + shift,
                *(None if each is None else bottom - _HEIGHT * each for each in point),
            )
            for place, point in enumerate(points)
        ]
        parts += _drawn(number, [place for place in places if place[1] is not None], is_series)
        room = text_width(name) * 13 + 62
        x, y = (_LEFT, y + 20) if x > _LEFT and x + room > _LEFT + width else (x, y)
        parts += [
            _line(number, f"M{x:.1f} {y - 4}h34", _BLACK) * is_series,
            _mark(number, x + 17, y - 4, _BLACK),
            svg_text(name, x + 41, y, 13, _BLACK),
        ]
        x += room
    y += 8
    for line in (
        line for note in notes for line in textwrap.wrap(note, int(width / 5.6), break_on_hyphens=False)
    ):
        parts.append(svg_text(line, _LEFT, y := y + 14, 10.5, _BLACK))
    size = (
        f'width="{_LEFT + width + 16}" height="{y + 12:.0f}" viewBox="0 0 {_LEFT + width + 16} {y + 12:.0f}"'
    )
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONT}">{paper}{"".join(parts)}</svg>\n'
    )


def _drawn(number: int, places: Sequence[tuple], is_series: bool) -> list[str]:
    is_sure = all(low is not None for _, _, low, _ in places)
    path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y, _, _ in places)
    parts = [_line(number, path, _BLACK if is_sure else _GREY)] * (is_series and len(places) > 1)
    for x, y, low, high in places:
        if low is not None:
            parts.append(
                f'<path d="M{x - 4:.1f} {low:.1f}h8m-4 0V{high:.1f}m-4 0h8" fill="none" stroke="{_BLACK}"/>'
            )
        parts.append(_mark(number, x, y, _GREY if low is None else _BLACK))
    return parts


def _line(number: int, path: str, colour: str) -> str:
    dashes = _DASHES[number % len(_DASHES)]
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.3" stroke-dasharray="{dashes}"/>'


def _mark(number: int, x: float, y: float, colour: str) -> str:
    paint = f'fill="{"#fff" if number % 2 else colour}" stroke="{colour}" stroke-width="1.3"'
    return f'<path d="{_MARKS[number % len(_MARKS)]}" transform="translate({x:.1f} {y:.1f})" {paint}/>'
