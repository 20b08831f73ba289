"""A pretrained BERT, fine-tuned to read a short form and a long form as a pair of sentences."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from acrosense.definitions.eight_features.generation import Candidates
from acrosense.definitions.eight_features.pairs import Pair
from acrosense.errors import AcrosenseError, InputError
from acrosense.records import Progress

_MAX_TOKENS = 64
_BATCH = 16
_PREDICT_BATCH = 64
_POOL = 20 * _BATCH  # Batches come from length-sorted pools: little padding, and still a random order.
_WARM_UP = 0.1
_SEED = 0


class BertModel:
    """`checkpoint` is a folder or a pretrained model's name. `device` None takes a GPU if there is one."""

    def __init__(self, checkpoint: str, device: str | None = None) -> None:
        transformers.logging.set_verbosity_error()
        transformers.utils.logging.disable_progress_bar()
        self.device = _device(device)
        torch.manual_seed(_SEED)
        try:
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint, trust_remote_code=False)
            self.network = transformers.AutoModelForSequenceClassification.from_pretrained(
                checkpoint, num_labels=2, use_safetensors=True, trust_remote_code=False
            ).to(self.device)
        except Exception as error:  # Each of the loaders under transformers has errors of its own.
            raise InputError(checkpoint, f"cannot load this BERT model ({error})") from error
        # With no tokenizer files, transformers makes up a tokenizer that reads every word as unknown.
        if len(self.tokenizer) <= len(self.tokenizer.all_special_tokens):
            raise InputError(checkpoint, "has no tokenizer", remedy="add its vocab.txt or tokenizer.json")

    def fit(
        self,
        pairs: Sequence[Pair],
        epochs: int,
        learning_rate: float,
        progress: Progress | None = None,
    ) -> "BertModel":
        """Fine-tune with AdamW, a linear warm-up and a linear decay, as BERT's authors do."""
        # A few thousand pairs touch few rows of this table, which is up to half of all the weights.
        self.network.get_input_embeddings().requires_grad_(False)
        weights = [weight for weight in self.network.parameters() if weight.requires_grad]
        encoded = self._encode([pair.short for pair in pairs], [pair.long for pair in pairs])
        labels = torch.tensor([int(pair.label) for pair in pairs], device=self.device)
        shuffler = random.Random(_SEED)
        batches = [batch for _ in range(epochs) for batch in _training_batches(encoded, shuffler)]
        optimiser = torch.optim.AdamW(weights, lr=learning_rate, fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(
            optimiser, int(_WARM_UP * len(batches)), len(batches)
        )
        self.network.train()
        for done, batch in enumerate(batches, 1):
            self.network(**self._padded(encoded, batch), labels=labels[batch]).loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            if progress:
                progress("fine-tuning", done, len(batches))
        self.network.eval()
        return self

    def probabilities(self, candidates: Candidates) -> NDArray[np.float64]:
        encoded = self._encode(candidates.shorts(), candidates.longs())
        result = np.zeros(len(encoded))
        with torch.inference_mode():
            for batch in _by_length(encoded, range(len(encoded)), _PREDICT_BATCH):
                logits = self.network(**self._padded(encoded, batch)).logits
                result[batch] = logits.float().softmax(-1)[:, 1].cpu().numpy()
        return result

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def _encode(self, shorts: Sequence[str], longs: Sequence[str]) -> list[dict[str, list[int]]]:
        columns = self.tokenizer(list(shorts), list(longs), truncation=True, max_length=_MAX_TOKENS)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def _padded(self, encoded: Sequence[dict[str, list[int]]], batch: Sequence[int]) -> Any:
        return self.tokenizer.pad([encoded[row] for row in batch], return_tensors="pt").to(self.device)


def _device(name: str | None) -> Any:
    available = torch.cuda.is_available()
    if name == "cuda" and not available:
        raise AcrosenseError("torch finds no GPU here; use --device cpu, or install a CUDA build of torch")
    return torch.device(name or ("cuda" if available else "cpu"))


def _by_length(
    encoded: Sequence[dict[str, list[int]]], rows: Sequence[int], size: int
) -> Iterator[list[int]]:
    ordered = sorted(rows, key=lambda row: len(encoded[row]["input_ids"]))
    return (ordered[start : start + size] for start in range(0, len(ordered), size))


def _training_batches(encoded: Sequence[dict[str, list[int]]], shuffler: random.Random) -> list[list[int]]:
    rows = shuffler.sample(range(len(encoded)), len(encoded))
    pools = (rows[start : start + _POOL] for start in range(0, len(rows), _POOL))
    batches = [batch for pool in pools for batch in _by_length(encoded, pool, _BATCH)]
    shuffler.shuffle(batches)
    return batches
