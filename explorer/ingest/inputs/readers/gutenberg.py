"""Project Gutenberg's header and licence."""

import re

#: The field for an e-book's number, which its file is often named by.
NUMBER = "Gutenberg number"
_HEAD_CHARACTERS = 30_000
_START = re.compile(
    r"(?im)^\W*START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*+|.*)"
    r"|^\*END\*? ?THE SMALL PRINT.*"
)
_END = re.compile(r"(?im)^[* \t]*END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG")
_CREDIT = re.compile(
    r"(?i)\s*(?:Produced by|(?:This )?E-?text (?:was )?(?:prepared|produced) by)(?:.+\n){1,8}"
)


def unwrapped(text: str) -> tuple[dict[str, str], str]:
    """An e-book's fields and its own text. Any other text is given back as it is."""
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return {}, text
    text = text.replace("\r\n", "\n")
    start = _START.search(text, 0, _HEAD_CHARACTERS)
    end = _END.search(text, start.end() if start else 0)
    if not (start or end):
        return {}, text
    head, body = text[: start.end() if start else 0], text[start.end() if start else 0 : end and end.start()]
    fields = {key.lower(): value for key, value in re.findall(r"(?m)^\s*(Title|Author) ?: (.+)", head)}
    number = re.search(r"(?i)(?:e-?book|e-?text) #?(\d+)", head)
    credit = _CREDIT.match(body)
    return fields | {NUMBER: number[1] if number else "unknown"}, body[credit.end() if credit else 0 :]
