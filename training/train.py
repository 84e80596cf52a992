"""Trains the low-rank weights that make an encoder tell a word's senses apart. See data/encoder/README.md.

    python -m training.train semcor3.0.tar.xz /usr/share/wordnet WORK data/encoder/senses.safetensors

WORK keeps the glosses' vectors and a checkpoint, from which a second run goes on.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from training.examples import Sense, Word, WordNet, semcor, written

BASE = "sentence-transformers/LaBSE"
#: This one gives each sense its place, from its gloss.
TEACHER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
RANK = 24
DIMENSIONS = 256
RATE = 6e-4
#: Cosines are multiplied by this before the softmax.
SHARPNESS = 20
#: All the examples of one sense together weigh no more than this many.
MOST_WEIGHT = 6
_BATCH_WORDS = 400
_LONGEST = 70


class LowRank(nn.Module):
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, inputs: Tensor) -> Tensor:
        return self.frozen(inputs) + functional.linear(functional.linear(inputs, self.down), self.up)


@torch.no_grad()
def gloss_vectors(glosses: Sequence[str]) -> Tensor:
    """The teacher's vectors: centred, half whitened, and of unit length."""
    tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER).bfloat16()
    lengths = [len(each) for each in tokenizer(list(glosses))["input_ids"]]
    vectors = torch.zeros(len(glosses), model.config.hidden_size)
    for rows in tqdm(torch.tensor(lengths).argsort().split(64), "Glosses"):
        pieces = tokenizer([glosses[row] for row in rows], padding=True, truncation=True, max_length=32)
        pieces = pieces.convert_to_tensors("pt")
        mask = pieces["attention_mask"][..., None]
        vectors[rows] = (model(**pieces).last_hidden_state.float() * mask).sum(1) / mask.sum(1)
    vectors -= vectors.mean(0)
    variances, axes = torch.linalg.eigh(vectors.T.cov())
    return functional.normalize(vectors @ axes[:, -DIMENSIONS:] * variances[-DIMENSIONS:] ** -0.25)


@dataclass
class Lessons:
    sentences: list[list[Word]]
    #: The senses of each word that has several, and how often each word has each sense.
    senses: dict[str, list[Sense]]
    counts: Counter[tuple[str, Sense | None]]

    @classmethod
    def of(cls, sentences: list[list[Word]], wordnet: WordNet) -> "Lessons":
        tags = [(word.lemma, word.sense) for words in sentences for word in words if word.sense]
        senses = {lemma: wordnet.senses[lemma] for lemma, _ in tags if len(wordnet.senses[lemma]) > 1}
        lessons = cls([], senses, Counter(tags))
        for words in sentences:
            # A sentence that has only the commonest senses teaches little for its time.
            if sum(map(lessons.weight, words[:_LONGEST])) > 0.03 * len(words[:_LONGEST]):
                lessons.sentences.append(words[:_LONGEST])
        return lessons

    def weight(self, word: Word) -> float:
        if word.sense not in self.senses.get(word.lemma, ()):
            return 0
        return min(1, MOST_WEIGHT / self.counts[word.lemma, word.sense])

    def batches(self, chance: random.Random) -> list[list[list[Word]]]:
        """One pass, with sentences of like length together."""
        batches: list[list[list[Word]]] = [[]]
        for words in sorted(self.sentences, key=lambda words: len(words) + chance.random()):
            if len(batches[-1]) * (len(words) + 2) > _BATCH_WORDS:
                batches.append([])
            batches[-1].append(words)
        chance.shuffle(batches)
        return batches


class Student(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(base)
        # Left in evaluation mode, since one pass needs no dropout.
        self.model = (
            AutoModel.from_pretrained(base, attn_implementation="eager").bfloat16().requires_grad_(False)
        )
        for name, module in list(self.model.encoder.named_modules()):
            if isinstance(module, nn.Linear):
                self.model.encoder.set_submodule(name, LowRank(module))
        self.head = nn.Linear(self.model.config.hidden_size, DIMENSIONS)

    def uses(
        self, batch: list[list[Word]], lessons: Lessons, chance: random.Random
    ) -> tuple[Tensor, list[Word]]:
        """The mean of each tagged word's pieces in the last layer."""
        texts, spans = zip(*(written(words, chance) for words in batch), strict=True)
        pieces = self.tokenizer(list(texts), padding=True, return_offsets_mapping=True, return_tensors="pt")
        offsets = pieces.pop("offset_mapping")
        with torch.autocast("cpu", torch.bfloat16):
            states = self.model(**pieces).last_hidden_state.float()
        tagged = [
            (row, span, word)
            for row, words in enumerate(batch)
            for span, word in zip(spans[row], words, strict=True)
            if lessons.weight(word)
        ]
        rows, places, words = (list(each) for each in zip(*tagged, strict=True))
        first, last = torch.tensor(places).T[..., None]
        inside = ((offsets[rows, :, 1] > first) & (offsets[rows, :, 0] < last)).float()
        return torch.einsum("up,upd->ud", inside / inside.sum(1, keepdim=True), states[rows]), words

    def learnt(self) -> dict[str, Tensor]:
        return {
            name.removeprefix("model."): each for name, each in self.named_parameters() if each.requires_grad
        }


@torch.no_grad()
def fit_head(student: Student, uses: Tensor, targets: Tensor) -> None:
    """Ridge regression, so that training starts from what the model knows already."""
    centred = uses - uses.mean(0)
    spread = centred.T @ centred
    weight = torch.linalg.solve(spread + spread.diag().mean() * torch.eye(len(spread)), centred.T @ targets)
    weight *= DIMENSIONS**0.5 / (centred @ weight).norm(dim=1).mean()
    student.head.weight.copy_(weight.T)
    student.head.bias.copy_(-uses.mean(0) @ weight)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("semcor", "wordnet", "work", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--base", default=BASE)
    parser.add_argument("--passes", type=float, default=1)
    options = parser.parse_args()
    torch.manual_seed(0)
    chance, wordnet = random.Random(0), WordNet(options.wordnet)
    lessons = Lessons.of([*semcor(options.semcor, wordnet), *wordnet.examples], wordnet)
    rows = {sense: row for row, sense in enumerate(sorted(set().union(*lessons.senses.values())))}
    options.work.mkdir(parents=True, exist_ok=True)
    if not (kept := options.work / "glosses.pt").exists():
        torch.save(gloss_vectors([wordnet.glosses[sense] for sense in rows]), kept)
    targets, student = torch.load(kept), Student(options.base)
    passes = [lessons.batches(chance) for _ in range(int(options.passes) + 1)]
    batches = [batch for each in passes for batch in each][: int(options.passes * len(passes[0]))]
    with torch.no_grad():
        uses, words = zip(*(student.uses(batch, lessons, chance) for batch in batches[:80]), strict=True)
    fit_head(student, torch.cat(uses), targets[[rows[word.sense] for each in words for word in each]])
    optimiser, done = torch.optim.AdamW(student.learnt().values(), RATE, fused=True), 0
    if (checkpoint := options.work / f"{options.out.stem}.pt").exists():
        done, learnt, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for name, each in student.learnt().items():
            each.data.copy_(learnt[name])
    print(f"{len(lessons.sentences):,} sentences, {len(rows):,} senses, {len(batches):,} steps")
    for step in (bar := tqdm(range(done, len(batches)), "Training", mininterval=20)):
        optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / 40, 1 - step / len(batches))
        vectors, tagged = student.uses(batches[step], lessons, chance)
        rivals = sorted({rows[sense] for word in tagged for sense in lessons.senses[word.lemma]})
        logits = SHARPNESS * functional.normalize(student.head(vectors)) @ targets[rivals].T
        right = torch.tensor([rivals.index(rows[word.sense]) for word in tagged])
        weights = torch.tensor([lessons.weight(word) for word in tagged], dtype=torch.float32)
        loss = functional.cross_entropy(logits, right, reduction="none") @ weights / weights.sum()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(student.learnt().values(), 1)
        optimiser.step()
        bar.set_postfix(loss=loss.item(), refresh=False)
        if step % 200 == 199:
            torch.save((step + 1, student.learnt(), optimiser.state_dict()), checkpoint)
    save_file({name: each.detach().half() for name, each in student.learnt().items()}, options.out)


if __name__ == "__main__":
    main()
