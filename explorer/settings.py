"""Settings that describe and check themselves, so that controls, options and docs come from one table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from explorer.errors import LexidriftError

_LARGE = 1_000_000_000


@dataclass(frozen=True)
class Setting:
    """A plain name, the technical term, one line of help, and the values allowed."""

    label: str
    term: str
    help: str
    default: Any
    kind: type = int
    least: float = 0
    most: float = _LARGE
    choices: Mapping[str, str] = field(default_factory=dict)

    def check(self, value: Any) -> Any:
        """`value`, or the text of one, as the setting's type."""
        if self.choices:
            if value in self.choices:
                return value
            allowed = f"one of: {', '.join(self.choices)}"
        else:
            number = self.least
            with suppress(TypeError, ValueError):
                number = float(value)
                if self.least <= number <= self.most and self.kind(number) == number:
                    return self.kind(number)
            open_ended = self.most == _LARGE and not number > _LARGE
            limits = f"of {self.least} or more" if open_ended else f"from {self.least} to {self.most}"
            allowed = f"a {'whole ' if self.kind is int else ''}number {limits}"
        raise LexidriftError(f"The {self.term} cannot be “{value}”. It must be {allowed}.")


def setting(default: Any, label: str, term: str, help_line: str, **limits: Any) -> Any:
    """A dataclass field that is a setting."""
    return field(default=default, metadata={"setting": Setting(label, term, help_line, default, **limits)})


def settings_of(table: Any) -> dict[str, Setting]:
    return {item.name: item.metadata["setting"] for item in fields(table) if item.metadata}


class Checked:
    """The base of a frozen dataclass of settings. None stands for a setting's default."""

    def __post_init__(self) -> None:
        for name, described in settings_of(type(self)).items():
            value = getattr(self, name)
            object.__setattr__(self, name, described.default if value is None else described.check(value))

    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in settings_of(type(self))}
