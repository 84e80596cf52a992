"""Settings that describe and check themselves, so that controls, options, addresses and docs come from one table."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache, wraps
from typing import Any, ParamSpec, Self, TypeAlias, TypeVar

from explorer.errors import LexidriftError

_LARGE = 1_000_000_000
#: An option's name without its dashes, and its value. A list is an option for each item.
Option: TypeAlias = tuple[str, object]
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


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
    #: How calls spell it, and how options and addresses do. Both default to the name of its field.
    keyword: str = ""
    option: str = ""

    @property
    def is_list(self) -> bool:
        return self.default == ()

    def check(self, value: object) -> Any:
        """`value`, or the text of one, as the setting's type. None stands for the default."""
        if value is None:
            return self.default
        if not self.is_list:
            return self._checked(value)
        items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        return tuple(map(self._checked, items))

    def _checked(self, value: Any) -> object:
        if self.choices:
            if isinstance(value, str) and value in self.choices:
                return value
            allowed = f"one of: {', '.join(self.choices)}"
        elif self.kind is str:
            return str(value)
        else:
            number, most = self.least, 1 if self.kind is bool else self.most
            with suppress(TypeError, ValueError):
                number = float(value)
                if self.least <= number <= most and self.kind(number) == number:
                    return self.kind(number)
            open_ended = most == _LARGE and not number > _LARGE
            limits = f"of {self.least} or more" if open_ended else f"from {self.least} to {most}"
            allowed = f"a {'' if self.kind is float else 'whole '}number {limits}"
        raise LexidriftError(f"The {self.term} cannot be “{value}”. It must be {allowed}.")


def setting(default: Any, label: str, term: str, help_line: str, **limits: Any) -> Any:
    """A dataclass field that is a setting. With () as its default, it is a list."""
    return field(default=default, metadata={"setting": Setting(label, term, help_line, default, **limits)})


def _described(table: Any) -> dict[str, Setting]:
    found = {}
    for item in fields(table):
        if described := item.metadata.get("setting"):
            keyword = described.keyword or item.name
            found[item.name] = replace(described, keyword=keyword, option=described.option or keyword)
    return found


#: Each setting of a dataclass, by the name of its field.
settings_of: Callable[[type], dict[str, Setting]] = cache(_described)


@dataclass(frozen=True)
class Settings:
    """The base of a table of settings."""

    def __post_init__(self) -> None:
        for name, described in settings_of(type(self)).items():
            object.__setattr__(self, name, described.check(getattr(self, name)))

    @classmethod
    def among(cls, keywords: Mapping[str, object], **others: Any) -> Self:
        """From those of a call's keywords that are its own."""
        own = {name: keywords.get(described.keyword) for name, described in settings_of(cls).items()}
        return cls(**own | others)

    def keywords(self) -> dict[str, object]:
        """Each value as a call spells it, without the empty lists."""
        values = {
            described.keyword: getattr(self, name) for name, described in settings_of(type(self)).items()
        }
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in values.items()
            if value != ()
        }

    def options(self, *names: str) -> list[Option]:
        """Those of the settings `names`, by default all, that are not at their default."""
        return [
            (described.option, item)
            for name, described in settings_of(type(self)).items()
            if (name in names or not names) and (value := getattr(self, name)) != described.default
            for item in (value if described.is_list else [value])
        ]


def takes(
    *tables: type[Settings],
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """For a public call: its keywords are its named parameters and the settings of `tables`."""

    def decorate(call: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        @wraps(call)
        def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
            code = call.__code__
            known = list(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
            known += [described.keyword for table in tables for described in settings_of(table).values()]
            for keyword in keywords:
                if keyword not in known:
                    raise LexidriftError(
                        f"{call.__name__}() has no option “{keyword}”. The choices are: {', '.join(known)}."
                    )
            return call(*arguments, **keywords)

        return checked

    return decorate
