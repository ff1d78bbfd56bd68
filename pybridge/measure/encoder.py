"""Sentence embeddings from a model on the Hugging Face hub or in a folder.

A model with an ONNX build runs on onnxruntime. Any other needs sentence-transformers, and with it PyTorch.
"""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pybridge.errors import BadInput, InnovationError
from pybridge.measure.extras import require

Vectors = NDArray[np.float32]

#: The ONNX build of the paper's model, sentence-transformers/all-MiniLM-L6-v2.
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_PAPERS_NAMES = {"all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L6-v2"}
_POOLINGS = {"mean_tokens": "mean", "mean": "mean", "cls_token": "first token", "cls": "first token"}
_TOKENS_PER_BATCH = 2048
#: The ONNX build lacks the file that holds this setting.
_PAPERS_LONGEST = 256


@dataclass(frozen=True)
class Encoder:
    """`fingerprint` changes with any file of the model, and so names its cache.

    `can_read` tells which texts the model takes in whole.
    """

    description: str
    fingerprint: str
    encode: Callable[[Sequence[str]], Vectors]
    can_read: Callable[[Sequence[str]], list[bool]]


def _is_readable(tokens: Sequence[str], longest: int, unknown: str | None) -> bool:
    """A vocabulary that lacks a script marks it unknown, or spells its words letter by letter."""
    spelt = sum(len(token) == 3 and token.startswith("##") and not token.isascii() for token in tokens)
    return len(tokens) <= longest and unknown not in tokens and 3 * spelt < len(tokens)


def _default_prompt(folder: Path) -> str:
    settings = _settings(folder / "config_sentence_transformers.json")
    return str((settings.get("prompts") or {}).get(settings.get("default_prompt_name")) or "")


def _download(model: str, patterns: list[str]) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if not sys.stderr.isatty():
        disable_progress_bars()
    try:
        return Path(snapshot_download(model, allow_patterns=patterns))
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise BadInput(f"{model} is not a folder, and the model hub did not supply it: {reason}") from error


def _settings(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _pooling(folder: Path) -> str | None:
    """`None` if the model has a layer or a pooling that only sentence-transformers can run."""
    layers = {layer["type"].rpartition(".")[2]: layer["path"] for layer in _settings(folder / "modules.json")}
    if layers.keys() - {"Transformer", "Pooling", "Normalize"}:
        return None
    settings = _settings(folder / layers.get("Pooling", "1_Pooling") / "config.json")
    if settings.get("include_prompt") is False and _default_prompt(folder):
        return None
    modes = [
        key.removeprefix("pooling_mode_") for key, on in settings.items() if on is True and "mode" in key
    ]
    modes = modes or [str(settings.get("pooling_mode", "mean"))]
    return _POOLINGS.get(modes[0]) if len(modes) == 1 else None


def _onnx_encoder(folder: Path, graph: Path, pooling: str, name: str) -> Encoder:
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    settings = _settings(folder / "sentence_bert_config.json")
    longest = min(512, _settings(folder / "tokenizer_config.json").get("model_max_length", 512))
    if _settings(folder / "config.json").get("_name_or_path") in _PAPERS_NAMES:
        longest = _PAPERS_LONGEST
    longest, prompt = settings.get("max_seq_length") or longest, _default_prompt(folder)
    model = _settings(folder / "tokenizer.json")["model"]
    unknown = (
        model.get("unk_id") if "unk_id" in model else tokenizer.token_to_id(model.get("unk_token") or "")
    )
    tokenizer.no_padding()
    tokenizer.enable_truncation(longest)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])

    def run(ids: NDArray[np.int64]) -> Vectors:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Vectors = session.run(None, {node.name: inputs[node.name] for node in session.get_inputs()})[
            0
        ]
        if states.ndim != 3:
            raise ValueError("its output is not one vector for each token")
        return states.mean(axis=1) if pooling == "mean" else states[:, 0]

    def tokenized(texts: Sequence[str]) -> list[Any]:
        given = [prompt + text for text in texts]
        return list(
            tokenizer.encode_batch(
                [text.lower() for text in given] if settings.get("do_lower_case") else given
            )
        )

    def can_read(texts: Sequence[str]) -> list[bool]:
        return [
            not each.overflowing and unknown not in each.ids and _is_readable(each.tokens, longest, None)
            for each in tokenized(texts)
        ]

    def encode(texts: Sequence[str]) -> Vectors:
        tokens = [encoding.ids for encoding in tokenized(texts)]
        vectors: dict[int, Vectors] = {}
        # Texts of one length run together, so no time is spent on padding.
        for length in set(map(len, tokens)):
            alike = [i for i, ids in enumerate(tokens) if len(ids) == length]
            step = max(1, _TOKENS_PER_BATCH // length)
            for start in range(0, len(alike), step):
                batch = alike[start : start + step]
                vectors.update(zip(batch, run(np.array([tokens[i] for i in batch], np.int64)), strict=True))
        return np.stack([vectors[i] for i in range(len(texts))])

    return Encoder(
        f"{name} (ONNX, {pooling} pooling, {longest} tokens)", _fingerprint(folder), encode, can_read
    )


def _torch_encoder(folder: Path, description: str) -> Encoder:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(folder), local_files_only=True)
    tokenizer, prompt = model.tokenizer, _default_prompt(folder)

    def encode(texts: Sequence[str]) -> Vectors:
        return np.asarray(model.encode(list(texts), show_progress_bar=False))

    def can_read(texts: Sequence[str]) -> list[bool]:
        if not hasattr(tokenizer, "convert_ids_to_tokens"):
            raise ValueError("its tokenizer cannot say whether a text is cut")
        encoded = tokenizer([prompt + text for text in texts], verbose=False)["input_ids"]
        longest = model.max_seq_length
        return [
            _is_readable(tokenizer.convert_ids_to_tokens(ids), longest, tokenizer.unk_token)
            for ids in encoded
        ]

    return Encoder(description, _fingerprint(folder), encode, can_read)


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(_default_prompt(folder).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix in (".json", ".onnx", ".onnx_data", ".safetensors", ".bin"):
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:32]


def _load(model: str) -> Encoder:
    is_folder = os.path.isdir(model)
    folder = Path(model) if is_folder else _download(model, ["*.json", "model.onnx*", "onnx/model.onnx*"])
    graphs = [path for path in (folder / "onnx" / "model.onnx", folder / "model.onnx") if path.is_file()]
    if graphs and (folder / "tokenizer.json").is_file() and (pooling := _pooling(folder)):
        return _onnx_encoder(folder, graphs[0], pooling, model)
    if not (folder / "config.json").is_file() and not (folder / "modules.json").is_file():
        raise BadInput(f"{model} holds no model: it needs model.onnx and tokenizer.json, or a config.json")
    require("torch", f"{model} has no plain ONNX build, so it")
    if not is_folder:
        folder = _download(model, ["*.json", "*.txt", "*.model", "*.safetensors"])
    return _torch_encoder(folder, f"{model} (sentence-transformers)")


def load_encoder(model: str) -> Encoder:
    require("semantic", "The semantic rate")
    if model in _PAPERS_NAMES and not os.path.isdir(model):
        model = DEFAULT_MODEL
    try:
        encoder = _load(model)
        encoder.encode(["a trial"])
        encoder.can_read(["a trial"])
    except InnovationError:
        raise
    # The runtimes raise bare exceptions for a damaged or unsuitable model.
    except Exception as error:
        raise BadInput(f"{model} cannot be run as a sentence encoder: {error!r:.300}") from error
    return encoder
