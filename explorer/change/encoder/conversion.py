"""From a BERT or RoBERTa model's published files to CTranslate2's, at 8 bits and with no PyTorch."""

import json
import re
from pathlib import Path

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import EmbeddingsSpec
from safetensors import safe_open
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from explorer.change.uses.coordinates import in_8_bits
from explorer.errors import LexidriftError, damage_to

#: RoBERTa and its kin number their positions from after the padding piece.
_FAMILIES = {"bert": False, "roberta": True, "xlm-roberta": True, "camembert": True}
_BLOCK = 20_000
_ACTIVATIONS = {"gelu": Activation.GELU, "gelu_new": Activation.GELUTanh, "relu": Activation.RELU}


def convert(source: Path, trained: Path | None, out: Path) -> None:
    """`trained` has low-rank additions to the model's linear layers, and a head that follows its last."""
    with damage_to(source):
        config = json.loads((source / "config.json").read_text(encoding="utf-8"))
        family = config.get("model_type", "bert")
        if family not in _FAMILIES or config.get("position_embedding_type", "absolute") != "absolute":
            raise LexidriftError(
                f"{source} is a model of the kind “{family}”. These can be used: {', '.join(_FAMILIES)}."
            )
        weights, pieces = _weights(source / "model.safetensors")
        added = (
            {name: each.astype(np.float32) for name, each in load_file(trained).items()} if trained else {}
        )
        for name in (name.removesuffix(".up") for name in added if name.endswith(".up")):
            weights[f"{name}.weight"] += added[f"{name}.up"] @ added[f"{name}.down"]
        spec = _spec(config, weights, pieces, config["pad_token_id"] + 1 if _FAMILIES[family] else 0)
        tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    spec.validate()
    spec.save(str(out))
    tokenizer.save(str(out / "tokenizer.json"), pretty=False)
    save_file(
        {name: each for name, each in added.items() if name.startswith("head.")}, out / "head.safetensors"
    )


def _weights(path: Path) -> tuple[dict[str, np.ndarray], EmbeddingsSpec]:
    """The pieces' vectors are most of a multilingual model, so they get their 8 bits a block at a time."""
    with safe_open(path, "numpy") as file:
        names = {_plain(name): name for name in file.keys()}  # noqa: SIM118
        rows, pieces = file.get_slice(names.pop("embeddings.word_embeddings.weight")), EmbeddingsSpec()
        count, size = rows.get_shape()
        pieces.weight, pieces.weight_scale = np.empty((count, size), np.int8), np.empty(count, np.float32)
        for start in range(0, count, _BLOCK):
            own = slice(start, min(start + _BLOCK, count))
            pieces.weight[own], pieces.weight_scale[own] = in_8_bits(rows[own].astype(np.float32))
        return {plain: file.get_tensor(name).astype(np.float32) for plain, name in names.items()}, pieces


def _plain(name: str) -> str:
    """A model that was saved with a task has a prefix, and an old one has other names for a norm's parts."""
    return re.sub(r"^(ro)?berta?\.", "", name).replace(".gamma", ".weight").replace(".beta", ".bias")


def _spec(
    config: dict, weights: dict[str, np.ndarray], pieces: EmbeddingsSpec, first_position: int
) -> TransformerEncoderModelSpec:
    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=_ACTIVATIONS[config["hidden_act"]],
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings = [pieces]
    # All text is of the first type, so that type's vector can go in with the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"][first_position:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norms = {"embeddings": encoder.layernorm_embedding}
    for number, layer in enumerate(encoder.layer):
        own, attention = f"encoder.layer.{number}", layer.self_attention
        norms |= {f"{own}.attention.output": attention.layer_norm, f"{own}.output": layer.ffn.layer_norm}
        for linear, parts in (
            (attention.linear[0], [f"attention.self.{part}" for part in ("query", "key", "value")]),
            (attention.linear[1], ["attention.output.dense"]),
            (layer.ffn.linear_0, ["intermediate.dense"]),
            (layer.ffn.linear_1, ["output.dense"]),
        ):
            weight, linear.bias = (
                np.concatenate([weights[f"{own}.{part}.{kind}"] for part in parts])
                for kind in ("weight", "bias")
            )
            linear.weight, linear.weight_scale = in_8_bits(weight)
    for name, norm in norms.items():
        norm.gamma, norm.beta = (weights[f"{name}.LayerNorm.{kind}"] for kind in ("weight", "bias"))
    spec = TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    spec.register_vocabulary([*map(str, range(len(pieces.weight)))])  # It is given numbers, never pieces.
    return spec
