"""Small models with random weights, saved as transformers would, and their arithmetic written out plainly."""

import json
import string

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer, models, pre_tokenizers, processors

SIZE, HEADS, LAYERS = 64, 4, 2
_LINEAR = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


def save_model(folder, family="bert", prefix="", seed=0):
    """Its pieces are single characters. Attention is strong and even, so a use's vector follows its context."""
    random, signs = np.random.default_rng(seed), string.ascii_letters + string.digits + ",.;"
    pieces = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", *signs, *(f"##{sign}" for sign in signs)]
    tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    weights = {
        f"embeddings.{name}_embeddings.weight": random.normal(0, scale, (rows, SIZE))
        for name, rows, scale in (("word", len(pieces), 1), ("position", 300, 0.1), ("token_type", 2, 0.1))
    }
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, scale in zip(_LINEAR, (0.5, 0.5, 1.5, 1, 1, 0.5), strict=True):
            weights[f"{layer}.{name}.weight"] = random.normal(0, scale / SIZE**0.5, (SIZE, SIZE))
            weights[f"{layer}.{name}.bias"] = random.normal(0, 0.05, SIZE)
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, SIZE)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, SIZE)
    folder.mkdir(parents=True, exist_ok=True)
    save_file(
        {prefix + name: each.astype(np.float32) for name, each in weights.items()},
        folder / "model.safetensors",
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {
        "model_type": family,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": HEADS,
        "hidden_act": "gelu",
        "pad_token_id": 1,
    }
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def save_trained(path):
    random = np.random.default_rng(1)
    added = {"head.weight": random.normal(0, 1, (16, SIZE)), "head.bias": random.normal(0, 1, 16)}
    for name in (f"encoder.layer.{number}.{name}" for number in range(LAYERS) for name in _LINEAR):
        added |= {
            f"{name}.up": random.normal(0, 0.2, (SIZE, 2)),
            f"{name}.down": random.normal(0, 0.2, (2, SIZE)),
        }
    save_file({name: each.astype(np.float16) for name, each in added.items()}, path)
    return path


def plain_vector(folder, text, span, first_position=0, prefix="", trained=None):
    weights = {
        name.removeprefix(prefix): each for name, each in load_file(folder / "model.safetensors").items()
    }
    added, pieces = (
        load_file(trained) if trained else {},
        Tokenizer.from_file(str(folder / "tokenizer.json")).encode(text),
    )

    def linear(x, name):
        low_rank = x @ added[f"{name}.down"].T @ added[f"{name}.up"].T if added else 0
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"] + low_rank

    def norm(x, name):
        x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": pieces.ids, "position": first_position + np.arange(len(pieces)), "token_type": 0}
    x = norm(
        sum(weights[f"embeddings.{name}_embeddings.weight"][own] for name, own in rows.items()), "embeddings"
    )
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (linear(x, f"{layer}.{name}").reshape(len(x), HEADS, -1) for name in _LINEAR[:3])
        attention = softmax(np.einsum("ihd,jhd->hij", query, key) / (SIZE / HEADS) ** 0.5, axis=2)
        seen = np.einsum("hij,jhd->ihd", attention, value).reshape(x.shape)
        x = norm(x + linear(seen, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = linear(x, f"{layer}.intermediate.dense")
        x = norm(
            x + linear(inner * (1 + erf(inner / 2**0.5)) / 2, f"{layer}.output.dense"), f"{layer}.output"
        )
    mean = x[sorted({pieces.char_to_token(at) for at in range(*span)} - {None})].mean(axis=0)
    return added["head.weight"] @ mean + added["head.bias"] if added else mean
