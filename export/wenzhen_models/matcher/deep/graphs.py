"""The `qa-deep` bundle: the paper's network, joined with its whole backbone."""

from functools import partial

from wenzhen.inference import Tensors
from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.qa.settings import SETTINGS_FILE, DeepSettings
from wenzhen.qa.text import pad
from wenzhen_models.checkpoint import Checkpoint
from wenzhen_models.exporting import Bundle, ExportOptions, Graph
from wenzhen_models.matcher.deep.network import DeepMatcher
from wenzhen_models.matcher.graphs import MAX_BATCH, THREADS, convert

SCORE_TOLERANCE = 0.15  # of a score that runs from -1 to 2, after twelve layers of rounding


def build_bundle(checkpoint: Checkpoint, options: ExportOptions) -> Bundle:
    """The graph at the precision asked for, with the weights that join its score to the light stage's."""
    network = DeepMatcher.load(checkpoint, options.backbone)
    config, read, entries = network.config, network.tokenizer.read, read_entries(SAMPLE_BANK)

    def pairs(*lengths: int, padding: int = 0) -> Tensors:
        """Real pairs, with both sides cut to each length."""
        cut = list(zip(entries, lengths, strict=False))
        sides = {
            "question_ids": [read(e.question * 9, min(n, config.question_length)).ids for e, n in cut],
            "answer_ids": [read(e.answer * 3, min(n + 3, config.answer_length)).ids for e, n in cut],
        }
        return {name: pad(rows, max(map(len, rows)) + padding) for name, rows in sides.items()}

    graph = Graph(
        "matcher",
        network,
        [pairs(9, 14, 5), pairs(13), pairs(15), pairs(3), pairs(10_000)],
        ["score"],
        free_axes={"question_ids": {1: "question"}, "answer_ids": {1: "answer"}},
        paddings=[(pairs(9), pairs(9, padding=7))],
        max_batch_size=MAX_BATCH,
        threads=THREADS,
        convert=None if options.precision == "fp32" else partial(convert, options.precision, []),
        converted_tolerance=SCORE_TOLERANCE,
    )
    settings = DeepSettings(
        encoder=checkpoint.config["encoder"],
        question_length=config.question_length,
        answer_length=config.answer_length,
        fusion=checkpoint.config["fusion"],
    )
    return Bundle([graph], {SETTINGS_FILE: settings.model_dump_json(indent=1)})
