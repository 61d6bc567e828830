"""Other ways to pick an answer, on the fixed sample."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wenzhen.qa.cascade import RANK_DEPTH, best
from wenzhen.qa.settings import Scores
from wenzhen.qa.text import fold, pad
from wenzhen_models.datasets.qa import Pool, without_held_out
from wenzhen_models.matcher.bench.report import Ranks, print_ranks, ranks
from wenzhen_models.matcher.bench.setup import SEED, Setup
from wenzhen_models.matcher.scoring import first_stage, rerank
from wenzhen_models.matcher.views import BiGru
from wenzhen_models.training import best_device, progress, seed_everything

EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EPOCHS, BATCH, WIDTH, SHARPNESS = 3, 64, 128, 20.0
PLAIN_BERT_DEPTH = 5  # it takes half a second a pair on a CPU

Encode = Callable[[Sequence[str]], Scores]


class SmallEncoder(nn.Module):
    """The paper's Siamese baselines: character vectors, a CNN or a BiGRU, and max pooling."""

    def __init__(self, kind: str, vocabulary: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(vocabulary, WIDTH)
        self.layer = nn.Conv1d(WIDTH, 4 * WIDTH, 3, padding=1) if kind == "CNN" else BiGru(WIDTH)

    def forward(self, ids: Tensor) -> Tensor:
        mask = ids >= 0
        states = F.dropout(self.characters(ids.clamp(min=0)), 0.1, self.training) * mask.unsqueeze(2)
        if isinstance(self.layer, BiGru):
            states = self.layer(states, mask)
        else:
            states = self.layer(states.transpose(1, 2)).transpose(1, 2)
        pooled = states.masked_fill(~mask.unsqueeze(2), -torch.inf).max(1).values
        return F.normalize(pooled - pooled.mean(1, keepdim=True), dim=1)


def _small_encoder(setup: Setup, kind: str) -> Encode:
    networks, device, pairs = setup.networks, best_device(), without_held_out(setup.sets[0].train, setup.sets)
    seed_everything(SEED)
    model = SmallEncoder(kind, networks.backbone.embeddings.word_embeddings.num_embeddings).to(device)

    def encode(texts: Sequence[str]) -> Tensor:
        ids = pad([networks.tokenizer.read(text, networks.config.answer_length).ids for text in texts])
        return torch.as_tensor(model(torch.from_numpy(ids).to(device)))

    groups: list[dict[str, Any]] = [
        {"params": model.characters.parameters(), "lr": 3e-2},
        {"params": model.layer.parameters()},
    ]
    optimiser = torch.optim.Adam(groups, lr=1e-3, fused=True)
    for rows in progress(
        [rows for _ in range(EPOCHS) for rows in torch.randperm(len(pairs)).split(BATCH)], kind
    ):
        logits = encode([pairs[row].question for row in rows]) @ encode([pairs[row].answer for row in rows]).T
        optimiser.zero_grad()
        F.cross_entropy(logits * SHARPNESS, torch.arange(len(rows), device=device)).backward()
        optimiser.step()
    model.eval().requires_grad_(False)
    return lambda texts: (
        torch.cat([encode(texts[n : n + BATCH]) for n in range(0, len(texts), BATCH)]).cpu().numpy()
    )


def _by_cosine(pools: Sequence[Pool], encode: Encode) -> Ranks:
    texts = sorted({text for pool in pools for text in (pool.question, *pool.candidates)})
    vectors = dict(zip(texts, encode(texts), strict=True))
    return ranks(pools, [np.stack([vectors[t] for t in p.candidates]) @ vectors[p.question] for p in pools])


@torch.no_grad()
def _plain_bert(setup: Setup, bm25: Sequence[Scores]) -> Ranks:
    """The whole backbone's next-sentence head, untrained, reranks BM25's best."""
    from transformers import AutoModelForNextSentencePrediction, AutoTokenizer

    config, device = setup.networks.config, best_device()
    tokenizer = AutoTokenizer.from_pretrained(config.backbone)
    model = AutoModelForNextSentencePrediction.from_pretrained(config.backbone).to(device).eval()
    options = {"truncation": True, "max_length": config.question_length + config.answer_length}
    scores = [each.astype(float) for each in bm25]
    for pool, each in zip(progress(setup.sample, "plain BERT"), scores, strict=True):
        shortlist = best(each, PLAIN_BERT_DEPTH)
        for place in shortlist if np.array(pool.right)[shortlist].any() else ():  # else no order can help
            pair = tokenizer(
                fold(pool.question), fold(pool.candidates[place]), return_tensors="pt", **options
            )
            follows, unrelated = model(**pair.to(device)).logits[0].tolist()
            each[place] = 1000 + follows - unrelated
    return ranks(setup.sample, scores)


def _systems(setup: Setup) -> Iterator[tuple[str, Ranks]]:
    from sentence_transformers import SentenceTransformer

    pools, fusion = setup.sample, setup.fusion
    signals = first_stage(setup.scorer, pools)
    rerank(setup.scorer, pools, signals, fusion.shortlist, RANK_DEPTH)
    bm25 = [each.first["bm25"] for each in signals]
    yield "wenzhen", ranks(pools, [each.cascade(fusion, RANK_DEPTH) for each in signals])
    yield "BM25", ranks(pools, bm25)
    yield "Siamese (dual) encoder", ranks(pools, [each.first["encoder"] for each in signals])
    model = SentenceTransformer(EMBEDDING_MODEL)
    yield (
        EMBEDDING_MODEL.split("/")[1],
        _by_cosine(pools, lambda t: model.encode(t, normalize_embeddings=True)),
    )
    for kind in ("CNN", "BiGRU"):
        yield kind, _by_cosine(pools, _small_encoder(setup, kind))
    yield f"Plain BERT on BM25's best {PLAIN_BERT_DEPTH}", _plain_bert(setup, bm25)


def run(setup: Setup) -> None:
    print_ranks(f"Baselines, on {setup.sample_name}", _systems(setup))
