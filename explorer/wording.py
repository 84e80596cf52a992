"""Numbers, names and commands in running text."""

import os
import re
import shlex
from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def distinct(names: Iterable[str]) -> list[str]:
    """For headings. Names that would be the same are numbered."""
    listed = list(names)
    return [name if listed.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(listed, 1)]


def shell_line(*arguments: str, windows: bool = os.name == "nt") -> str:
    """Arguments as they are typed into a POSIX shell, or into cmd.exe."""
    return " ".join(map(_for_cmd, arguments)) if windows else shlex.join(arguments)


def _for_cmd(argument: str) -> str:
    """Between quotes, only % is still special, so each stands outside them. A backslash escapes only a quote."""
    if re.fullmatch(r"[\w@+=:./\\-]+", argument):
        return argument
    parts = (re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""') for part in argument.split("%"))
    return "^%".join(f'"{part}"' for part in parts)
