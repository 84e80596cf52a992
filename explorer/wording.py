"""Numbers and names in running text."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def distinct(names: Iterable[str]) -> list[str]:
    """For headings. Names that would be the same are numbered."""
    listed = list(names)
    return [name if listed.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(listed, 1)]
