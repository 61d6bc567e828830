"""`wenzhen-models train language` and `wenzhen-models bench language`."""

import argparse
import sys
from contextlib import AsyncExitStack, nullcontext
from dataclasses import asdict, replace
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen_models.cli import Commands

TRAIN_EXAMPLES = """examples:
  wenzhen-models train language --data data --out checkpoints
  wenzhen-models train language --data data --vectors google-bert/bert-base-chinese --out checkpoints
  wenzhen-models train language --text ours.xlsx --start-from shipped --out checkpoints
"""
BENCH_EXAMPLES = """examples:
  wenzhen-models bench language --data data
  wenzhen-models bench language --data data --complaints development
  wenzhen-models bench language --data data --speed --baseline ../last/.venv/bin/python
  wenzhen-models bench language --text ours.xlsx --models model_repository
"""


def register(commands: Commands) -> None:
    train = commands.train.add_parser(
        "language", help="the tagger that reads messages", epilog=TRAIN_EXAMPLES
    )
    bench = commands.bench.add_parser(
        "language", help="the tagger beside the word list", epilog=BENCH_EXAMPLES
    )
    for parser in (train, bench):
        parser.add_argument("--data", type=Path, help="the folder of the public data sets")
        parser.add_argument("--text", type=Path, help="a clinic's labelled text: CSV, xlsx or JSON Lines")
        parser.add_argument("--concepts", type=Path, help="a clinic's additions to the concept table")
        parser.add_argument("--encoding", default="utf-8", help="of those two files (default: utf-8)")

    train.add_argument("--out", type=Path, required=True, help="the checkpoint is written to OUT/language")
    start = train.add_mutually_exclusive_group()
    start.add_argument("--start-from", help="a tagger's checkpoint to go on from, or `shipped`")
    start.add_argument(
        "--vectors", metavar="BERT", help="a hub model or folder whose character vectors to start from"
    )
    train.add_argument("--epochs", type=int, help="passes over the labelled text")
    train.add_argument("--seed", type=int, default=0)
    train.add_argument(
        "--held-out", type=float, default=0.1, help="the share kept for the model card (default: 0.1)"
    )
    train.set_defaults(run=run_train)

    bench.add_argument("--models", type=Path, help="a model repository (default: the shipped one)")
    bench.add_argument(
        "--held-out", type=float, help="score this held-out share of the training text, not dev"
    )
    bench.add_argument(
        "--speed", action="store_true", help="time reading beside spaCy, or --baseline, instead"
    )
    bench.add_argument(
        "--baseline", type=Path, metavar="PYTHON", help="the Python of another release to compare"
    )
    bench.add_argument(
        "--complaints",
        choices=("development", "held_out"),
        help="score ages and durations in real complaints instead",
    )
    bench.set_defaults(run=run_bench)


async def run_train(args: argparse.Namespace) -> None:
    from wenzhen.concepts import ConceptTable
    from wenzhen.reader.encoding import VOCABULARY_FILE
    from wenzhen.reader.reader import BUNDLE
    from wenzhen_models.checkpoint import load_checkpoint, save_checkpoint, shipped_checkpoints
    from wenzhen_models.datasets.nlu_clinic import read_clinic_text
    from wenzhen_models.language import benchmark, card
    from wenzhen_models.language.corpus import Corpus
    from wenzhen_models.language.train import settings_for, train

    if not (args.data or args.text):
        raise InvalidInput("there is nothing to train on: give --data, --text or both")
    if not 0 <= args.held_out <= 0.5 or (args.epochs is not None and args.epochs < 1):
        raise InvalidInput("--held-out must be from 0 to 0.5, and --epochs at least 1")
    concepts = ConceptTable.load(args.concepts, encoding=args.encoding)
    earlier = shipped_checkpoints() / BUNDLE if args.start_from == "shipped" else args.start_from
    start = load_checkpoint(Path(earlier)) if earlier else None
    settings = settings_for(start)
    settings = replace(
        settings, seed=args.seed, held_out_share=args.held_out, epochs=args.epochs or settings.epochs
    )

    corpus, sources = Corpus(concepts), list(start.config["sources"] if start else [])
    if args.text:
        corpus.add_clinic(read_clinic_text(args.text, concepts, args.encoding), args.held_out)
        sources.append(card.CLINIC_SOURCE)
    if args.data:
        corpus.add_public(args.data, args.held_out)
        sources.append(card.PUBLIC_SOURCE)
    if args.data and settings.taught_epochs:
        corpus.add_unlabelled(args.data)
        sources.append(card.UNLABELLED_SOURCE)
    if args.vectors:
        sources.append(card.VECTORS_SOURCE.format(Path(args.vectors).name))
    sources = list(dict.fromkeys(sources))

    state = args.out / f".{BUNDLE}.resume"
    network, vocabulary = train(corpus, settings, start, state, args.vectors)
    config = {"settings": asdict(settings), "sources": sources}
    files = {VOCABULARY_FILE: vocabulary.model_dump_json()}
    checkpoint = save_checkpoint(args.out / BUNDLE, "language", config, network.state_dict(), files)
    state.unlink()
    figures = ""
    if corpus.held_out:
        async with benchmark.reader_for(checkpoint, concepts) as reader:
            figures = benchmark.as_markdown(await benchmark.compare(reader, corpus.held_out))
        print(figures)
    (checkpoint.path / card.CARD_FILE).write_text(card.model_card(sources, figures), encoding="utf-8")
    print(f"wrote {checkpoint.path}")


async def run_bench(args: argparse.Namespace) -> None:
    from wenzhen.concepts import ConceptTable
    from wenzhen.inference import Repository
    from wenzhen.inference.embedded import EmbeddedInference
    from wenzhen.reader.reader import BUNDLE, Reader
    from wenzhen_models.datasets.complaints import read_labelled_complaints, read_unlabelled_complaints
    from wenzhen_models.datasets.nlu import read_cmdd
    from wenzhen_models.datasets.nlu_clinic import read_clinic_text
    from wenzhen_models.language import benchmark, speed
    from wenzhen_models.language.installed import installed

    if bool(args.data) == bool(args.text) or (args.text and (args.speed or args.complaints or args.baseline)):
        raise InvalidInput("give either --data or --text; --speed, --complaints and --baseline need --data")
    if args.held_out is not None and not 0.01 <= args.held_out <= 0.5:
        raise InvalidInput("--held-out must be from 0.01 to 0.5")
    concepts = ConceptTable.load(args.concepts, encoding=args.encoding)
    repository = Repository(args.models) if args.models else Repository.shipped()
    repository.release(BUNDLE)  # without it the reader would quietly score the word list twice
    inference = EmbeddedInference(repository, device="cpu")
    reader = Reader(concepts, repository, inference)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(inference.close)
        baseline = stack.enter_context(installed(args.baseline) if args.baseline else nullcontext())
        if args.speed and baseline:
            ours = stack.enter_context(installed(Path(sys.executable)))
            print(speed.compare_releases(ours, baseline, read_unlabelled_complaints(args.data)))
        elif args.speed:
            print(await speed.compare_speed(reader, speed.load_spacy(), read_cmdd(args.data, "dev")))
        elif args.text:
            sentences = read_clinic_text(args.text, concepts, args.encoding)
            print(benchmark.as_markdown(await benchmark.compare(reader, sentences)))
        elif args.complaints:
            complaints = read_labelled_complaints(args.data, args.complaints)
            print(benchmark.as_markdown(await benchmark.compare_on_complaints(reader, complaints, baseline)))
        else:
            comparison = await benchmark.compare_on_public(reader, args.data, args.held_out, baseline)
            print(benchmark.as_markdown(comparison))
