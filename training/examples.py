"""Sentences with tagged senses, from SemCor and from WordNet's own examples."""

import random
import re
import string
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import simplemma

_FILES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_ELEMENT = re.compile(r"<(?:wf|punc)([^>]*)>([^<]*)<")
_MISSPELT = 0.04

#: A file of WordNet's, and a place in it.
Sense = tuple[str, int]


@dataclass(frozen=True)
class Word:
    form: str
    lemma: str = ""
    sense: Sense | None = None


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.keys: dict[str, Sense] = {}
        self.senses: dict[str, list[Sense]] = defaultdict(list)
        for line in (folder / "index.sense").read_text().splitlines():
            key, place, *_ = line.split()
            lemma, rest = key.split("%")
            self.keys[key] = sense = (_FILES[rest[0]], int(place))
            self.senses[lemma].append(sense)
        self.glosses: dict[Sense, str] = {}
        self.examples: list[list[Word]] = []
        for name in sorted(set(_FILES.values())):
            for line in (folder / f"data.{name}").read_text().splitlines():
                if line[0] != " ":
                    self._add(name, line)

    def _add(self, name: str, line: str) -> None:
        head, gloss = line.split("|", 1)
        fields = head.split()
        sense = (name, int(fields[0]))
        synonyms = [each.split("(")[0] for each in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        definition = gloss.split('"')[0].strip(" ;")
        self.glosses[sense] = f"{', '.join(synonyms[:3]).replace('_', ' ')}: {definition}"
        lemmas = {each.lower() for each in synonyms}
        for example in re.findall(r'"([^"]+)"', gloss):
            words = []
            for form in re.findall(r"\w[\w'-]*|\S", example):
                lemma = form.lower() if form.lower() in lemmas else simplemma.lemmatize(form, "en").lower()
                words.append(Word(form, lemma, sense) if lemma in lemmas else Word(form))
            self.examples.append(words)


def semcor(archive: Path, wordnet: WordNet) -> Iterator[list[Word]]:
    with tarfile.open(archive) as files:
        for member in files:
            if "/tagfiles/" in member.name and (file := files.extractfile(member)):
                for sentence in file.read().decode("latin-1").split("</s>")[:-1]:
                    yield [_word(*each, wordnet) for each in _ELEMENT.findall(sentence)]


def _word(attributes: str, text: str, wordnet: WordNet) -> Word:
    tags = dict(re.findall(r"(\w+)=(\S+)", attributes))
    form = text.replace("_", " ").replace("``", '"').replace("''", '"')
    if "pn" in tags or " " in form or "lexsn" not in tags:  # Names and phrases are context only.
        return Word(form)
    return Word(form, tags["lemma"], wordnet.keys.get(f"{tags['lemma']}%{tags['lexsn'].split(';')[0]}"))


def written(words: list[Word], chance: random.Random) -> tuple[str, list[tuple[int, int]]]:
    """The sentence as some corpus might have it, and the characters of each word."""
    as_lemmas, in_lower_case = chance.choice((0, 0.3, 1)), chance.random() < 0.15
    text, spans = "", []
    for word in words:
        form = word.lemma if word.lemma and chance.random() < as_lemmas else word.form
        if len(form) > 4 and chance.random() < _MISSPELT:
            place = chance.randrange(1, len(form))
            letters = chance.choice(("", form[place] * 2, chance.choice(string.ascii_lowercase)))
            form = form[:place] + letters + form[place + 1 :]
        text += " " * (bool(text) and form[:1] not in ",.;:?!')")
        spans.append((len(text), len(text) + len(form)))
        text += form.lower() if in_lower_case else form
    return text, spans
