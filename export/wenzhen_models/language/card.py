"""The tagger's model card."""

from collections.abc import Sequence

CARD_FILE = "README.md"
PUBLIC_SOURCE = (
    "The training splits of CMDD (Lin et al., EMNLP 2019) and IMCS-21 (Chen et al., Bioinformatics 2022), "
    "less any dialogue in the dev split of either; dialogue acts from half of IMCS-21 dev; the patients' "
    "sentences of CHIP-MDCFNPC (CHIP 2021); and half of Dxy's opening texts (Xu et al., AAAI 2019). "
    "**These are research-only data, and so are these weights.**"
)
UNLABELLED_SOURCE = (
    "Without labels: the openings of those IMCS-21 dialogues, and the complaints of iFlytek's 2022 triage "
    "contest that are in no evaluation set."
)
VECTORS_SOURCE = "Character vectors from the embedding table of {}, to start from."
CLINIC_SOURCE = "A clinic's own labelled text."
_OWN_SOURCE = "Sentences composed from the concept table, and messages with model-labelled intents."


def model_card(sources: Sequence[str], held_out: str) -> str:
    """The card for a tagger trained on `sources`. `held_out` is a table of figures, or empty."""
    listed = "\n".join(f"- {source}" for source in (*sources, _OWN_SOURCE))
    figures = (
        held_out or "No sentences were held out. `wenzhen-models bench language` measures it on CMDD dev."
    )
    return f"""# Language tagger

A Bi-LSTM over characters. It finds the findings, drugs, tests and procedures that a Chinese message names,
each finding's concept, and whether the message asks something. It is meant for parents' messages about a
child's illness, and has had no clinical validation. `config.json` has its settings.

## Trained on

{listed}

## Held-out figures

{figures}
"""
