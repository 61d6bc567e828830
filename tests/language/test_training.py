import asyncio
from random import Random

import pytest
import torch

from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.reader import Intent, Reader
from wenzhen.reader.encoding import INTENTS
from wenzhen_models.cli import main
from wenzhen_models.datasets.nlu import Label, Sentence, is_left_unseen, read_cmdd, read_dxy_texts, read_imcs
from wenzhen_models.datasets.nlu_clinic import read_clinic_text
from wenzhen_models.language.composed import compose
from wenzhen_models.language.corpus import Corpus, consultations
from wenzhen_models.language.evaluation import MEASURES, findings_of, score_findings, within
from wenzhen_models.language.intents import written_intents
from wenzhen_models.language.model import Network
from wenzhen_models.language.train import Settings, train

TABLE = ConceptTable.load()


def clinic_file(tmp_path, text):
    path = tmp_path / "ours.csv"
    path.write_text(text, encoding="utf-8")
    return path


async def test_a_clinic_teaches_the_tagger_its_dialect_and_a_running_reader_picks_it_up(tmp_path):
    rows = [
        f"{who}{when}{verb}飙屎{tail},飙屎,腹泻,{status}"
        for who in ("娃儿", "幺儿", "孩子", "他")
        for when in ("昨天", "今天", "这两天", "")
        for verb, status in (("", "有"), ("一直", "有"), ("没有", "无"))
        for tail in ("", "了")
    ]
    text = clinic_file(tmp_path, "\n".join(["文本,词语,名称,状态", *rows]))
    models, checkpoints = tmp_path / "models", tmp_path / "checkpoints"
    models.mkdir()
    repository = Repository(models)
    reader = Reader(TABLE, repository, EmbeddedInference(repository))
    message = "妹儿早上飙屎，还咳嗽"
    assert [m.name for m in (await reader.read_with_tagger(message)).mentions] == ["咳嗽"]

    commands = [
        ["train", "language", "--text", text, "--start-from", "shipped", "--out", checkpoints, "--epochs", 2],
        ["export", "--checkpoints", checkpoints, "--out", models],
        ["bench", "language", "--text", text, "--models", models],
    ]
    for command in commands:
        assert await asyncio.to_thread(main, list(map(str, command))) == 0

    assert [m.name for m in (await reader.read_with_tagger(message)).mentions] == ["腹泻", "咳嗽"]
    card = (checkpoints / "language/README.md").read_text(encoding="utf-8")
    assert "research-only" in card
    assert "exact spans" in card


def test_a_stopped_run_ends_as_a_whole_one_would(tmp_path):
    class Stopping(Corpus):
        def epoch(self, composed, chance):
            if (tmp_path / "state").exists():
                raise KeyboardInterrupt
            return super().epoch(composed, chance)

    intents = written_intents(held_out=False)[::20]
    settings = Settings(epochs=2, embedding=8, hidden=8, composed=50)
    whole, _ = train(Corpus(TABLE, intents=intents), settings)
    with pytest.raises(KeyboardInterrupt):
        train(Stopping(TABLE, intents=intents), settings, resume=tmp_path / "state")
    resumed, _ = train(Corpus(TABLE, intents=intents), settings, resume=tmp_path / "state")
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())


def test_padding_and_neighbours_change_no_output():
    torch.manual_seed(0)
    network = Network(characters=20, names=5, embedding=8, hidden=8).eval()
    batch = torch.randint(1, 20, (3, 30))
    batch[1, 7:] = 0
    alone, padded = network(batch[1:2, :7], batch[1:2, :7] % 5), network(batch, batch % 5)
    torch.testing.assert_close(padded.intents[1:2], alone.intents)
    for head in ("statuses", "states"):
        torch.testing.assert_close(getattr(padded, head)[1:2, :7], getattr(alone, head))
    torch.testing.assert_close(padded.spans[1:2, 0, :7], alone.spans[:, 0, :7])


def test_a_clinics_rows_become_sentences(tmp_path):
    path = clinic_file(
        tmp_path,
        "标注\nText,Mention,Name,Status,Intent\n😷乾咳但夜里不咳,咳,,Absent,描述\n,干咳,,1,\n谢谢,,,,thanking\n",
    )
    first, second = read_clinic_text(path, TABLE)
    assert first.labels == (Label(0, 2, "干咳", Status.PRESENT), Label(6, 7, "咳嗽", Status.ABSENT))
    assert (first.intent, second.intent, second.labels) == (Intent.DESCRIBING, Intent.THANKING, ())


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("咳嗽,发烧,,,", "row 2: the mention is not in the text"),
        ("咳嗽,咳嗽,怪病,,", "row 2: .*not in the concept table"),
        ("咳嗽,咳嗽,,也许,", "row 2: the status"),
        ("咳嗽,咳嗽,,,闲聊", "row 2: the intent"),
        (",咳嗽,,,", "row 2: there is no text"),
        ("", "no rows"),
    ],
)
def test_a_faulty_row_is_named(tmp_path, row, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_clinic_text(clinic_file(tmp_path, f"text,mention,name,status,intent\n{row}\n"), TABLE)


@pytest.mark.parametrize(
    ("options", "cause"), [([], "nothing to train on"), (["--data", "nowhere"], "make data")]
)
def test_training_without_text_says_so(tmp_path, capsys, options, cause):
    assert main(["train", "language", "--out", str(tmp_path), *options]) == 2
    assert cause in capsys.readouterr().err


def test_composed_labels_mark_a_wording_of_their_concept():
    for sentence in compose(TABLE, 300, Random(0)):
        for label in sentence.labels:
            concept = TABLE.find(sentence.text[label.start : label.end])
            assert concept is None or concept.name == label.name


def test_held_out_intents_are_not_trained_on():
    held_out, trained = ({s.text for s in written_intents(held_out=flag)} for flag in (True, False))
    assert held_out.isdisjoint(trained)
    assert {sentence.intent for sentence in written_intents(held_out=True)} == set(INTENTS)


def test_f1_counts_every_mention_that_is_returned():
    sentence = Sentence(
        "不烧咳嗽手麻", (Label(0, 2, "发热", Status.ABSENT), Label(2, 4, "咳嗽", Status.PRESENT))
    )
    found = [
        Label(1, 2, "发热", Status.ABSENT),
        Label(2, 4, "咳嗽", Status.ABSENT),
        Label(4, 6, "手麻", Status.PRESENT),
    ]
    figures = [score_findings([sentence], [found], measure).value for measure in MEASURES]
    assert figures == pytest.approx([2 / 5, 4 / 5, 2 / 5, 2 / 3])


def test_a_reading_is_put_in_the_labellers_terms():
    found = within(
        findings_of(Reader().read("39度，不咳了，流清鼻涕，尿频")), {"高热", "咳嗽", "鼻流涕"}, TABLE
    )
    assert {(x.name, x.status) for x in found} == {
        ("高热", "present"),
        ("咳嗽", "absent"),
        ("鼻流涕", "present"),
    }


def test_no_dialogue_of_either_dev_split_gives_spans_to_train_on(data_dir):
    dev = {sentence.source for sentence in (*read_cmdd(data_dir, "dev"), *read_imcs(data_dir, "dev"))}
    trained = {sentence.source for sentence in consultations(data_dir)}
    assert len(trained) > 1_000
    assert trained.isdisjoint(dev)


def test_the_public_text_is_covered_by_the_table_and_spares_half_of_dxy(data_dir):
    names = {label.name for sentence in read_cmdd(data_dir, "train") for label in sentence.labels}
    assert {name for name in names if TABLE.find(name) is None} == {"发"}  # one truncated label
    assert not any(is_left_unseen(sentence.source) for sentence in read_dxy_texts(data_dir))
