"""The three things that are trained: the arc scorer, the matcher and the dual encoder."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, distributed, nn
from torch.nn import functional as F

from wenzhen.qa.text import Tokens
from wenzhen_models.matcher import encoder as dual
from wenzhen_models.matcher.arcs import ArcScorer, Parser
from wenzhen_models.matcher.backbone import MASKED
from wenzhen_models.matcher.cache import StateCache
from wenzhen_models.matcher.encoder import ANSWER, QUESTION, Summary, summarise
from wenzhen_models.matcher.matcher import SHARPNESS, Matcher, Text
from wenzhen_models.matcher.networks import Networks
from wenzhen_models.matcher.trained import TrainedPart
from wenzhen_models.training import Resumable, progress

ENCODER_BATCH, ARC_BATCH, ARC_EPOCHS = 512, 16, 3
STEPS_BETWEEN_SAVES = 50


@dataclass(frozen=True)
class Corpus:
    """Training pairs as tokens, with their states in the cache. A `parser` has parsed them all."""

    questions: list[Tokens]
    answers: list[Tokens]
    sources: list[int]  # which data set each pair is from
    cache: StateCache
    parser: Parser | None = None

    def load(self, side: int, rows: Sequence[int]) -> Text:
        """Some of the questions, or of the answers."""
        text = self.cache.get([(self.questions, self.answers)[side][row].ids for row in rows])
        return replace(text, heads=self.parser.lookup(text.ids)) if self.parser else text

    def also_right(self, rows: Sequence[int]) -> Tensor:
        """[question, answer]: pairs that share a question or an answer, and so are no negatives."""
        hashes = torch.tensor(
            [[hash(tuple(t[row].ids)) for t in (self.questions, self.answers)] for row in rows]
        )
        return (hashes.unsqueeze(0) == hashes.unsqueeze(1)).any(2)


def process() -> tuple[int, int]:
    """This process's rank, and how many the launcher started."""
    return (distributed.get_rank(), distributed.get_world_size()) if distributed.is_initialized() else (0, 1)


def warm_then_decay(optimiser: torch.optim.Optimizer, steps: int) -> torch.optim.lr_scheduler.LambdaLR:
    """Up for a twentieth of the steps, then down to nothing."""
    return torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (steps / 20 + 1), 1 - step / max(steps, 1))
    )


def train_encoder(networks: Networks, corpus: Corpus, quiet: bool) -> None:
    """Each question picks its answer from a large batch, and each answer its question."""
    encoder, count = networks.encoder.train(), len(corpus.questions)
    questions, answers = (_summaries(networks, corpus, side) for side in (QUESTION, ANSWER))
    groups: list[dict[str, Any]] = [
        {"params": [encoder.table], "lr": 1e-2},
        {"params": [encoder.project.weight, encoder.offsets]},
    ]
    optimiser = torch.optim.AdamW(groups, lr=1e-3, weight_decay=1.0, fused=True)
    orders = [torch.randperm(count) for _ in range(networks.config.encoder_epochs)]
    batches = [rows for order in orders for rows in order.split(ENCODER_BATCH)]
    schedule = warm_then_decay(optimiser, len(batches))
    for rows in (bar := progress(batches, "dual encoder", quiet=quiet)):
        logits = encoder(questions[rows], QUESTION) @ encoder(answers[rows], ANSWER).T * dual.SHARPNESS
        logits = logits + corpus.also_right(rows.tolist()).fill_diagonal_(False).to(logits.device) * MASKED
        right = torch.arange(len(rows), device=logits.device)
        take_step(F.cross_entropy(logits, right) + F.cross_entropy(logits.T, right), optimiser, schedule, bar)
    encoder.eval()


def _summaries(networks: Networks, corpus: Corpus, side: int) -> Summary:
    texts = (corpus.questions, corpus.answers)[side]
    order = torch.tensor([len(text.ids) for text in texts]).argsort()
    loaded = (corpus.cache.get([texts[row].ids for row in rows]) for rows in order.split(32))
    parts = [summarise(networks.matcher.terms, text.ids, text.states) for text in loaded]
    width = parts[-1].rows.shape[1]
    return Summary(
        torch.cat([F.pad(part.rows, (0, width - part.rows.shape[1])) for part in parts]),
        torch.cat([F.pad(part.weights, (0, width - part.rows.shape[1])) for part in parts]),
        torch.cat([part.pooled for part in parts]),
    )[order.argsort()]


def train_arcs(networks: Networks, corpus: Corpus, parser: Parser, quiet: bool) -> float:
    """Teach the matcher's arc scorer on a sample of the corpus."""
    texts = corpus.questions + corpus.answers
    texts = random.Random(networks.config.seed).sample(texts, min(networks.config.parsed_texts, len(texts)))

    @torch.no_grad()
    def load(batch: Sequence[Tokens]) -> Text:
        text = corpus.cache.get([tokens.ids for tokens in batch])
        if networks.config.separate_layers:
            return text
        return networks.matcher.read_pair(text, Text(text.ids[:, :1], text.states[:, :1]))[1]

    return teach_arcs(networks.matcher.arc_scorer, texts, load, parser, quiet)


def teach_arcs(
    scorer: ArcScorer,
    texts: Sequence[Tokens],
    load: Callable[[Sequence[Tokens]], Text],
    parser: Parser,
    quiet: bool = False,
) -> float:
    """Teach the arc scorer the parser's heads. Gives the share that it gets right in texts kept back."""
    parser.parse(texts)
    kept_back = texts[::20]
    ordered = sorted((text for n, text in enumerate(texts) if n % 20), key=lambda text: len(text.ids))
    batches = [ordered[start : start + ARC_BATCH] for start in range(0, len(ordered), ARC_BATCH)]

    def predict(batch: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
        text = load(batch)
        mask = text.ids >= 0
        return scorer(text.states, mask)[mask], parser.lookup(text.ids)[mask]

    optimiser = torch.optim.AdamW(scorer.parameters(), lr=4e-3)
    order = [index for _ in range(ARC_EPOCHS) for index in torch.randperm(len(batches)).tolist()]
    schedule = warm_then_decay(optimiser, len(order))
    for index in (bar := progress(order, "arc scorer", quiet=quiet)):
        take_step(F.cross_entropy(*predict(batches[index])), optimiser, schedule, bar)
    with torch.no_grad():
        checks = (
            predict(kept_back[start : start + ARC_BATCH]) for start in range(0, len(kept_back), ARC_BATCH)
        )
        return float(torch.cat([logits.argmax(1) == heads for logits, heads in checks]).float().mean())


@torch.no_grad()
def whiten(matcher: Matcher, texts: Sequence[Text]) -> None:
    """Start the views from the states' main directions, so that like tokens match before any training."""
    states = torch.cat([text.states[text.ids >= 0] for text in texts])
    variances, directions = torch.linalg.eigh(states.T.cov())
    main = (directions / (variances + 0.1).sqrt()).flip(1).T[: matcher.config.width] / 2
    matcher.project.weight[: len(main)] = main
    matcher.project.bias.copy_(-matcher.project.weight @ states.mean(0))


class TripletLoss(nn.Module):
    """Each right answer against the wrong ones in its batch that the matcher now finds most tempting."""

    def __init__(self, matcher: Matcher) -> None:
        super().__init__()
        self.matcher = matcher

    def forward(self, questions: Text, answers: Text, also_right: Tensor) -> Tensor:
        """The softmax loss over a question's triplets. With one negative, it is a smooth hinge."""
        matcher, own = self.matcher, torch.arange(len(also_right), device=also_right.device).unsqueeze(1)
        read_questions, read_answers = matcher.read(questions, QUESTION), matcher.read(answers, ANSWER)
        rough = matcher.rough_scores(read_questions, read_answers) + also_right * MASKED
        wrong = rough.topk(min(matcher.config.negatives, len(own) - 1), dim=1).indices
        scores = []
        for chosen in torch.cat([own, wrong], dim=1).T:
            if matcher.config.separate_layers:  # the readings hold for any partner
                probability = matcher.read_jointly(questions, answers[chosen])[0]
                scores.append(matcher.compare(read_questions, read_answers[chosen])[0] + probability)
            else:
                scores.append(matcher(questions, answers[chosen])[0])
        logits = torch.stack(scores, dim=1) * SHARPNESS + F.pad(also_right.gather(1, wrong), (1, 0)) * MASKED
        return F.cross_entropy(logits, torch.zeros_like(own[:, 0]))


def _matcher_batches(corpus: Corpus, size: int, epochs: int, seed: int) -> list[list[int]]:
    """Questions of one data set and a like length go together.

    Answers are of any length, or the matcher could not learn to allow for it.
    """
    chance, batches = random.Random(seed), []
    for _ in range(epochs):
        lengths = [len(question.ids) * chance.lognormvariate(0, 0.2) for question in corpus.questions]
        order = sorted(range(len(lengths)), key=lambda row: (corpus.sources[row], lengths[row]))
        epoch = [order[start : start + size] for start in range(0, len(order) - 1, size)]
        batches += chance.sample(epoch, len(epoch))
    return batches


def train_matcher(
    networks: Networks, corpus: Corpus, prepare: Callable[[], None], progress_file: Path | None, quiet: bool
) -> None:
    """Train the matcher, or take up a stopped run. `prepare` runs first, unless its work was saved."""
    config, matcher, (rank, processes) = networks.config, networks.matcher, process()
    batches = _matcher_batches(corpus, config.batch_size, config.epochs, config.seed)
    steps = -(-len(batches) // processes)
    groups: dict[float, list[nn.Parameter]] = {}
    for name, weight in matcher.named_parameters():
        pretrained = name.startswith(("joint", "pooler")) and "adapter" not in name
        if weight.requires_grad and not name.startswith("arc_scorer"):
            rate = config.backbone_learning_rate if pretrained else config.learning_rate
            groups.setdefault(rate / 2 if name.startswith(("project", "bilinear")) else rate, []).append(
                weight
            )
    optimiser = torch.optim.AdamW([{"params": weights, "lr": rate} for rate, weights in groups.items()])
    schedule = warm_then_decay(optimiser, steps)
    identity = (config, processes, hash(tuple(tuple(text.ids) for text in corpus.questions + corpus.answers)))
    run = Resumable(
        progress_file, identity, {"model": TrainedPart(networks), "adam": optimiser, "rate": schedule}
    )
    done = run.restore()
    if not done:
        prepare()

    loss: nn.Module = TripletLoss(matcher).train()
    if processes > 1:
        loss = nn.parallel.DistributedDataParallel(loss, find_unused_parameters=True)
    for step in (bar := progress(range(done, steps), "matcher", quiet=quiet)):
        turn = step * processes + rank
        torch.manual_seed(
            config.seed * 1_000_003 + turn
        )  # dropout differs by process, and survives a restart
        rows = batches[turn % len(batches)]
        questions, answers = corpus.load(QUESTION, rows), corpus.load(ANSWER, rows)
        take_step(
            loss(questions, answers, corpus.also_right(rows).to(questions.ids.device)),
            optimiser,
            schedule,
            bar,
        )
        if rank == 0 and (step % STEPS_BETWEEN_SAVES == 0 or step == steps - 1):
            run.save(step + 1)
    matcher.eval()


def take_step(
    loss: Tensor, optimiser: torch.optim.Optimizer, schedule: torch.optim.lr_scheduler.LambdaLR, bar: Any
) -> None:
    """One step down the loss, which the progress bar then shows."""
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    schedule.step()
    bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
