"""Sentence embeddings by ONNX. Never imported by the resident process."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from guardian.errors import Refusal
from monitor.text import clean_text

# Both libraries report to their makers unless told not to before they are loaded.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

try:
    import numpy as np
    import onnxruntime
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from numpy.typing import NDArray
    from tokenizers import Tokenizer, Truncation
except ImportError as error:
    from guardian.system.extras import how_to_get

    raise Refusal(f"Search by meaning (search.semantic) is on. {how_to_get('semantic')}") from error

_TOKENIZER, _NETWORK = "tokenizer.json", "onnx/model.onnx"
_MOST_TOKENS = 128
_BATCH = 32


class Embedder:
    def __init__(self, model: str) -> None:
        """`model` is a folder, or a name on the hub. Only what is not cached is downloaded."""
        onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores the variable
        try:
            self._tokenizer = Tokenizer.from_file(_locate(model, _TOKENIZER)).compile()
            self._session = onnxruntime.InferenceSession(
                _locate(model, _NETWORK), providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # the three libraries share no narrower class
            cause = clean_text(str(error).strip().partition("\n")[0], 120)
            raise Refusal(
                f"The model {model} cannot be loaded ({cause}): check the connection, or set "
                f"search.model to a folder with {_TOKENIZER} and {_NETWORK}."
            ) from error

    def similarities(self, some: Sequence[str], others: Sequence[str]) -> list[list[float]]:
        """The cosine of each of `some` with each of `others`."""
        texts = sorted({*some, *others}, key=len)  # texts of like length waste no padding
        batches = (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
        vectors = np.concatenate([self._embed(batch) for batch in batches])
        row = {text: number for number, text in enumerate(texts)}
        ours, theirs = (vectors[[row[text] for text in group]] for group in (some, others))
        cosines: list[list[float]] = (ours @ theirs.T).tolist()
        return cosines

    def _embed(self, texts: list[str]) -> NDArray[np.float32]:
        """The mean of each text's tokens, at length 1, as the model was trained."""
        cut = Truncation(_MOST_TOKENS)
        tokens = [self._tokenizer.encode(text, padding=None, truncation=cut).ids for text in texts]
        ids = np.zeros((len(texts), max(map(len, tokens))), np.int64)
        mask = np.zeros_like(ids)
        for row, found in enumerate(tokens):
            ids[row, : len(found)], mask[row, : len(found)] = found, 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        wanted = {each.name: inputs[each.name] for each in self._session.get_inputs()}
        sums = (self._session.run(None, wanted)[0] * mask[:, :, None]).sum(axis=1)
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)


def _locate(model: str, name: str) -> str:
    folder = Path(os.path.expanduser(model))  # noqa: PTH111 (Path's raises on an unknown user)
    if folder.is_absolute():
        return str(folder / name)
    with suppress(FileNotFoundError):
        return str(hf_hub_download(model, name, local_files_only=True))
    # Offline this fails at once, where the download would go on trying for half a minute.
    get_hf_file_metadata(hf_hub_url(model, name), False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    return str(hf_hub_download(model, name, token=False))
