"""Our model as transformers runs it on PyTorch, one pass a use. It is what the 8-bit encoder is checked against.

python -m training.reference > tests/stored/pytorch-vectors.jsonl
"""

import json

import torch
from safetensors.torch import load_file
from torch.nn import functional
from transformers import AutoModel, PreTrainedTokenizerFast

from explorer.change.encoder.models import WEIGHTS, Model
from explorer.progress import silent

SAMPLES = (
    ("The bank raised its rate twice that year.", "bank"),
    ("She paid the cheque into her bank on Monday.", "bank"),
    ("They moored the boat by the bank of the river.", "bank"),
    ("Der König wohnt in einem alten Schloss.", "Schloss"),
    ("Он потерял ключ от квартиры.", "ключ"),
    ("他们在银行门口等我。", "银行"),
)


class Reference:
    def __init__(self) -> None:
        Model().prepared(silent)
        self.tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(Model().source / "tokenizer.json"))
        self.model = AutoModel.from_pretrained(Model().source).requires_grad_(False)
        self.added = {name: each.float() for name, each in load_file(WEIGHTS).items()}
        for name in (name.removesuffix(".up") for name in self.added if name.endswith(".up")):
            self.model.get_submodule(name).weight += self.added[f"{name}.up"] @ self.added[f"{name}.down"]

    @torch.inference_mode()
    def vector(self, text: str, start: int, end: int) -> torch.Tensor:
        pieces = self.tokenizer(text, return_offsets_mapping=True, return_tensors="pt")
        starts, ends = pieces.pop("offset_mapping")[0].T
        mean = self.model(**pieces).last_hidden_state[0, (ends > start) & (starts < end)].mean(0)
        return functional.linear(mean, self.added["head.weight"], self.added["head.bias"])


if __name__ == "__main__":
    reference = Reference()
    for text, word in SAMPLES:
        span = (text.index(word), text.index(word) + len(word))
        vector = [round(each, 2) for each in reference.vector(text, *span).tolist()]
        print(json.dumps({"text": text, "span": span, "vector": vector}, ensure_ascii=False))
