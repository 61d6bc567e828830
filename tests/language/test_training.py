import asyncio
from random import Random

import pytest
import torch

from tests.support.tiny_qa import build_tiny_backbone
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.reader import Doc, Intent, Kind, Reader
from wenzhen.reader.encoding import INTENTS
from wenzhen.reader.wordlist import WordList
from wenzhen_models.checkpoint import load_checkpoint, shipped_checkpoints
from wenzhen_models.cli import main
from wenzhen_models.datasets.complaints import read_labelled_complaints
from wenzhen_models.datasets.nlu import (
    Label,
    Scheme,
    Sentence,
    is_left_unseen,
    read_cmdd,
    read_dxy_texts,
    read_imcs,
    read_imcs_openings,
)
from wenzhen_models.datasets.nlu_clinic import read_clinic_text
from wenzhen_models.language.batches import batches
from wenzhen_models.language.composed import compose
from wenzhen_models.language.corpus import Corpus, consultations
from wenzhen_models.language.evaluation import MEASURES, findings_of, score_care, score_findings, within
from wenzhen_models.language.graphs import load_network
from wenzhen_models.language.intents import written_intents
from wenzhen_models.language.model import TAGS, Network
from wenzhen_models.language.swapped import swapped
from wenzhen_models.language.targets import targets_of
from wenzhen_models.language.train import Settings, train
from wenzhen_models.language.vectors import character_vectors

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


@pytest.mark.parametrize("saved", ["state", "state.taught"])
def test_a_run_stopped_in_either_stage_ends_as_a_whole_one_would(tmp_path, saved):
    class Stopping(Corpus):
        def _draw(self, *options):
            if (tmp_path / saved).exists():
                raise KeyboardInterrupt
            return super()._draw(*options)

    texts = {"intents": written_intents(held_out=False)[::20], "unlabelled": ["咳嗽两天,吃了美林"]}
    settings = Settings(epochs=2, taught_epochs=2, embedding=8, hidden=8, recurrent=4, composed=50)
    whole, _ = train(Corpus(TABLE, **texts), settings)
    with pytest.raises(KeyboardInterrupt):
        train(Stopping(TABLE, **texts), settings, resume=tmp_path / "state")
    resumed, _ = train(Corpus(TABLE, **texts), settings, resume=tmp_path / "state")
    assert not (tmp_path / "state.taught").exists()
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


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return str(build_tiny_backbone(tmp_path_factory.mktemp("bert")))


def test_a_new_tagger_starts_from_a_pretrained_models_characters(bert):
    settings = Settings(epochs=1, embedding=8, hidden=8, composed=9, learning_rate=0)
    network, vocabulary = train(Corpus(TABLE, intents=[]), settings, vectors=bert)
    started = network.characters.weight[vocabulary.encode(vocabulary.characters)]
    torch.testing.assert_close(started, character_vectors(bert, vocabulary.characters, 8))
    cough, unknown, other = character_vectors(bert, "咳㍿㍾发烧宝", 2)[:3]
    torch.testing.assert_close(unknown, other)
    assert not torch.allclose(cough, unknown)


def test_vectors_that_cannot_be_loaded_are_named(tmp_path, capsys):
    options = ["--text", clinic_file(tmp_path, "text,mention\n孩子咳嗽,咳嗽\n"), "--vectors", tmp_path]
    assert main(list(map(str, ["train", "language", *options, "--out", tmp_path]))) == 2
    assert "--vectors" in capsys.readouterr().err


def test_a_swap_moves_the_other_tags():
    tags = (Label(0, 1, "Symptom"), Label(3, 5, "Drug"), Label(6, 8, "Symptom"))
    sentences = [Sentence("咳吃了美林还发烧", tags=tags), Sentence("蒙脱石散", tags=(Label(0, 4, "Drug"),))]
    made = [each for each in swapped(sentences * 50, Random(0)) if each.text.endswith("发烧")]
    assert {frozenset(each.text[x.start : x.end] for x in each.tags) for each in made} == {
        frozenset({"咳", "发烧", drug}) for drug in ("美林", "蒙脱石散")
    }


def test_a_teacher_speaks_where_labels_are_silent_and_has_half_a_say_elsewhere():
    teacher, vocabulary = load_network(load_checkpoint(shipped_checkpoints() / "language"))
    text = "孩子咳嗽,吃了美林"
    sentences = [Sentence(text), Sentence(text, scheme=Scheme.PAEDIATRIC, tags=())]
    (batch,) = batches([sentences], vocabulary, WordList.of(TABLE), Random(0))
    assert targets_of(batch, len(vocabulary.names)).span_weights[0].sum() == 0

    taught = targets_of(batch, len(vocabulary.names), teacher)
    cough, drug = taught.spans[:, 2, 1, 0], taught.spans[:, 7, 1, 2 + TAGS.index("Drug")]
    assert [*cough.tolist(), *drug.tolist()] == pytest.approx([1, 0.5, 1, 0.5], abs=0.1)
    sure = taught.names.amax(1) > 0.5
    assert taught.mentioned[sure].tolist() == [2, 3, len(text) + 2, len(text) + 3]
    assert {vocabulary.names[index] for index in taught.names[sure].argmax(1)} == {"咳嗽"}


def test_generic_words_are_left_out_of_both_sides():
    sentence = Sentence(
        "化验，血常规", tags=(Label(0, 2, "Medical_Examination"), Label(3, 6, "Medical_Examination"))
    )
    read = [Reader().read(sentence.text)]
    figures = [
        score_care([sentence], read, Kind.TEST, without).value for without in ((), ["化验"], ["血常规"])
    ]
    assert figures == pytest.approx([2 / 3, 1, 0])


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
    for sentence in compose(TABLE, 5000, Random(0)):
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


def test_no_unlabelled_text_is_in_an_evaluation_set(data_dir):
    corpus = Corpus(TABLE)
    corpus.add_public(data_dir, 0.1)
    corpus.add_unlabelled(data_dir)
    scored = [*read_imcs_openings(data_dir, "dev").values()]
    scored += [
        c.text for half in ("development", "held_out") for c in read_labelled_complaints(data_dir, half)
    ]
    leaked = len({Doc(text).flat for text in scored}.intersection(corpus.unlabelled))
    assert len(corpus.unlabelled) > 5_000
    assert leaked == 0


def test_the_public_text_is_covered_by_the_table_and_spares_half_of_dxy(data_dir):
    names = {label.name for sentence in read_cmdd(data_dir, "train") for label in sentence.labels}
    assert {name for name in names if TABLE.find(name) is None} == {"发"}  # one truncated label
    assert not any(is_left_unseen(sentence.source) for sentence in read_dxy_texts(data_dir))
