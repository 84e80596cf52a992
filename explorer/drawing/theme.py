"""The colours of pictures. assets/styles has the period colours for text."""

from functools import cache

INK = "#23272e"
MUTED = "#666b73"
CHANGED = "#7a2f6e"
PERIODS = {"earlier": "#1763a6", "later": "#a8480b"}

# After Paul Tol's muted scheme, which colour-blind readers can tell apart.
COMMUNITIES = (
    *("#44aa99", "#aa4499", "#c9ac2c", "#6a5acd", "#cc6677"),
    *("#117733", "#59b0dc", "#882255", "#8a9a1b", "#8c613c"),
)
UNCOLOURED = "#9a9ea5"


def community_colour(community: int) -> str:
    return COMMUNITIES[community] if 0 <= community < len(COMMUNITIES) else UNCOLOURED


@cache
def tint(colour: str, share: float) -> str:
    """`colour` mixed with white, keeping `share` of it."""
    return "#" + "".join(
        f"{round(255 - (255 - channel) * share):02x}" for channel in bytes.fromhex(colour[1:])
    )


def period_colour(period: int, periods: int) -> str:
    """From the earlier colour to the later."""
    ends, share = [bytes.fromhex(colour[1:]) for colour in PERIODS.values()], period / max(periods - 1, 1)
    return "#" + "".join(
        f"{round(first + (last - first) * share):02x}" for first, last in zip(*ends, strict=True)
    )
