"""The sentence encoder: a small transformer, run on this machine through ONNX Runtime."""

from __future__ import annotations

import operator
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from creek.core import progress, workers
from creek.core.errors import CreekError
from creek.text.negation import affirmed

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
"""An ONNX build of sentence-transformers/all-MiniLM-L6-v2 (Apache 2.0): 23 MB, and English."""

_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"

MAX_TOKENS = 128
"""A longer text is encoded by its opening. Models of this size were trained on no more."""

_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
"""Where a model's repository or folder may keep its graph, the smallest first."""

_TOKENIZER_FILE = "tokenizer.json"
_MAX_CHARACTERS = 16 * MAX_TOKENS
"""Ample for `MAX_TOKENS`, and spares tokenising all of a very long text."""

_LARGEST_COMPONENT = 127
_TEXTS_AT_ONCE = 32

Int8Vectors = NDArray[np.int8]


class EncoderUnavailableError(CreekError):
    """A sentence encoder that cannot be fetched, found or run."""


class Encoder:
    """Turns texts into vectors whose cosine is high where they mean the same."""

    def __init__(self, model_file: Path, tokenizer_file: Path, revision: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.revision = revision
        """Tells this very model from any other: a commit on the hub, or a checksum."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Short texts are quicker side by side than split up.
        self._session = onnxruntime.InferenceSession(model_file, options, ["CPUExecutionProvider"])
        self._inputs = [expected.name for expected in self._session.get_inputs()]
        specification = Tokenizer.from_file(str(tokenizer_file))
        specification.padding = specification.truncation = None
        self._tokenizer = specification.compile()

    def encode(self, texts: Sequence[str]) -> Int8Vectors:
        """Return a vector for what each text affirms."""
        return self.encode_verbatim([affirmed(text[:_MAX_CHARACTERS]) for text in texts])

    def encode_verbatim(self, texts: Sequence[str]) -> Int8Vectors:
        """Return a vector for each text as it stands. Only its direction has a meaning.

        Texts are encoded singly, since a quantised model's vector would depend on its batch.
        """
        if len(texts) <= _TEXTS_AT_ONCE:
            return self._encode_some(texts)
        batches = [texts[at : at + _TEXTS_AT_ONCE] for at in range(0, len(texts), _TEXTS_AT_ONCE)]
        encoded = []
        with workers.pool(operator.call, self._encode_some) as spread:
            for vectors in spread(batches):
                encoded.append(vectors)
                progress.report("encoding texts", len(encoded) * _TEXTS_AT_ONCE, len(texts))
        return np.vstack(encoded)

    def _encode_some(self, texts: Sequence[str]) -> Int8Vectors:
        means = np.array([self._mean_of_tokens(text) for text in texts])
        scales = _LARGEST_COMPONENT / np.abs(means).max(axis=1, keepdims=True)
        return (means * scales).round().astype(np.int8)

    def _mean_of_tokens(self, text: str) -> NDArray[np.float32]:
        *body, end = self._tokenizer.encode(text[:_MAX_CHARACTERS]).ids
        ids = np.array([[*body[: MAX_TOKENS - 1], end]], np.int64)
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        by_token = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return by_token[0].mean(axis=0)


@lru_cache(2)
def load(model: str, revision: str = "", *, download: bool = False) -> Encoder:
    """Return the encoder in a folder, or the one of this name on the model hub.

    Args:
        model: A folder or a repository that has `tokenizer.json` and an ONNX graph.
        revision: The `Encoder.revision` that it must have, if any.
        download: Whether to fetch it from the hub if this machine lacks it.
    """
    try:
        if Path(model).is_dir():
            encoder = _from_folder(Path(model))
        else:
            encoder = _from_hub(model, revision, download)
        encoder.encode(["test"])
    except Exception as error:  # The hub's client and the runtime share no class of errors.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise EncoderUnavailableError(f"the encoder {model} cannot be loaded: {reason}") from error
    if revision and encoder.revision != revision:
        raise EncoderUnavailableError(f"{model} is no longer the encoder that made the vectors.")
    return encoder


def _from_folder(folder: Path) -> Encoder:
    graph = next((folder / name for name in _MODEL_FILES if (folder / name).is_file()), None)
    if graph is None:
        raise FileNotFoundError(f"it has none of {', '.join(_MODEL_FILES)}.")
    return Encoder(graph, folder / _TOKENIZER_FILE, f"{zlib.crc32(graph.read_bytes()):08x}")


def _from_hub(model: str, revision: str, download: bool) -> Encoder:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    def fetch(name: str, commit: str | None) -> Path:
        return Path(hf_hub_download(model, name, revision=commit, local_files_only=not download))

    if download:
        progress.report(f"fetching {model}")
    pinned = _DEFAULT_REVISION if model == DEFAULT_MODEL else None
    tokenizer = fetch(_TOKENIZER_FILE, revision or pinned)
    commit = tokenizer.parent.name
    for name in _MODEL_FILES:
        try:
            return Encoder(fetch(name, commit), tokenizer, commit)
        except EntryNotFoundError:
            continue
    raise FileNotFoundError(f"it has none of {', '.join(_MODEL_FILES)}.")
