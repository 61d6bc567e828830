"""The public data sets, each pinned to a commit and to checksums. docs/data.md credits their authors."""

from wenzhen_models.datasets import download_formats as formats
from wenzhen_models.datasets.download import Source

_DXFORMER = "lemuria-wchen/DxFormer", "0e56c10518fe62aed38c96c2e67b9564d8269e70"
_DIAFORMER = "jymChen/Diaformer", "45491f33145003290278d0eacdc87a1d1d786b2d"
_CHINESEBLUE = "alibaba-research/ChineseBLUE", "52eefc9d5cb1839348546c8a473c633d4d9d60a8"
_APACHE = "Apache-2.0, for research"
_MIT = "the repository is MIT; the data is for research"
_UNSTATED = "no licence is stated; treat it as research only"

SOURCES = {
    "dxy": Source(
        "diagnosis/dxy",
        _MIT,
        *_DXFORMER,
        path="data/dxy",
        checksums={
            "train_set.json": "e68fc9d41b5c57d8531e124c5bf32aa6172c740f3658433a8ebee7c1034c9356",
            "test_set.json": "fd0601aa05448fb3787ab124500ab69dee94a92fd77e45a5ff2ad60bd715b3e9",
        },
        exact=True,
    ),
    "mz4": Source(
        "diagnosis/mz4",
        _MIT,
        *_DXFORMER,
        path="data/mz4",
        checksums={
            "train_set.json": "a4e1e8ba879e870e9ab887c45221099225c37b1f3eb6a531b6e32c8458c85218",
            "test_set.json": "42a17863cd498105ef2ffc1450bb714758e0e9afb85fa2b629c2699196c61a0c",
        },
        exact=True,
    ),
    "mz10": Source(
        "diagnosis/mz10",
        _MIT,
        *_DXFORMER,
        path="data/mz10",
        checksums={
            "train_set.json": "ddc43001cedb11e3b7fcf2becb2f22ac9ebc4704807e0256e69893226c983403",
            "test_set.json": "58f1bb9010920fabbb30998645b77955e09eabd8e5cbabe34dcb4af1aa6f1bc4",
        },
        exact=True,
    ),
    "dxy-text": Source(
        "diagnosis/dxy-text",
        _UNSTATED,
        "fantasySE/Dialogue-System-for-Automatic-Diagnosis",
        "e5179052c8f2c817eed38bcaca57198f3bde649b",
        path="dataset_dxy/dxy_dialog_data_dialog_v2.txt",
        checksums={
            "train_set.json": "01867d5238c865d9585d98dd2c01f34bb59004a1bef87abc115c022d22326b65",
        },
        convert=formats.dxy_text,
    ),
    "muzhi": Source(
        "diagnosis/muzhi",
        _UNSTATED,
        *_DIAFORMER,
        path="data/muzhi_dataset/acl2018-mds.p",
        checksums={
            "train_set.json": "8ec15824492c130571cc853a464f094b9dad5c720e1329db0f2c7d9b0ca98e79",
            "test_set.json": "12f4a83cf26106137ad97e3eb21f21cb0f998b778c92c7f006b8d24911a0acb1",
        },
        convert=formats.muzhi,
    ),
    "symcat90": Source(
        "diagnosis/symcat90",
        _UNSTATED,
        *_DIAFORMER,
        path="data/synthetic_dataset/goal_set.p",
        checksums={
            "train_set.json.gz": "d2baf750cc93e3c3f87e219ce2f29bcbbcf6a61b36e25e49c6a48bb773ab8265",
            "test_set.json.gz": "75a056d42269dd695b83ec9c7e6a5a39a1d693caf8776725bef3e29c9f7eb125",
        },
        convert=formats.symcat,
    ),
    "cmdd": Source(
        "nlu/cmdd",
        _APACHE,
        *_CHINESEBLUE,
        path="",
        checksums={
            "train.jsonl.gz": "7990c5c2aef384fd856c18c1e1c57779cbf9c28e73f7823c9d4f4bc0a818afe9",
            "dev.jsonl.gz": "4b7ae0cebf3b091a300ec06b2bceff20f6c995a7757f1f0dfb02fced6eca489e",
        },
        convert=formats.cmdd,
    ),
    "chip": Source(
        "nlu",
        _UNSTATED,
        "mrgjbd/chip2021",
        "ead03314eaba71438ec3cc954fbd31effcabc387",
        path="data/val.json",
        checksums={
            "chip-mdcfnpc.jsonl.gz": "c9a0b11020e13a413772433cbc2184c9cd30cdbde292710ef6401bd8ea314ac4",
        },
        convert=formats.chip,
    ),
    "imcs21": Source(
        "consultations/imcs21",
        _UNSTATED,
        "lemuria-wchen/imcs21",
        "836048f491704011dba229a5bd04db5f7f4d2bbe",
        path="dataset",
        inputs=("train.json", "dev.json"),
        # The publisher's file, and then the part of it that the shipped tagger was trained on.
        checksums={
            "train.json.gz": "501a3f6008980cd96eeffd58ba0090d27101675a "
            "990e02bdf3f5961ffe5be0e67d027f3e3813935b",
            "dev.json.gz": "e4b5c380544488c5a409ffd84a5e8573fa77ab2c "
            "6d12d63b0807cf2978b2020f9178a0df1aa888f9",
        },
        convert=formats.imcs21,
        digest=formats.git_blob_id,
    ),
    "complaints": Source(
        "consultations",
        _UNSTATED,
        "renyunfeng/diseaseTriage",
        "a8c6290f15eaac07cbf9c61e84560fd83257b996",
        path="data",
        inputs=("data_train.xlsx", "data_test.xlsx"),
        checksums={
            "haodf-children.jsonl.gz": "6a06b515dd2347418e99ee435ac0ad928700f9aef9a19eab7a4f7e78adb9f0c0",
        },
        convert=formats.complaints,
        digest=formats.labelled_checksum,
    ),
    "cmedqq": Source(
        "qa/cmedqq",
        _APACHE,
        *_CHINESEBLUE,
        path="data/cMedQQ",
        checksums={
            "train.txt": "5b5314aea428dfcbd394e1ea5d0145471d265cc1b59644357acff1bc0d2ab16a",
            "dev.txt": "339f4789804277a588e6eb7d8d41f97f348e3e247b971bc2d882e86520a22cfb",
        },
        digest=formats.pairs_checksum,
    ),
    "cepilepsyqa": Source(
        "qa/cepilepsyqa",
        "non-commercial research",
        "chenxichen95/cEpilepsyQA",
        "1bafe22152d7bd0f7e0c9fd70228ea90f300e2a7",
        path="",
        checksums={
            "question.csv": "48376c25ef5b96fa499e4ff12cbf83dff17fa121ded587787ee576658f075261",
            "answer.csv": "f247a7914a31ff3e7e1c242133147d2286062c57b1274c7b03e2b0e00ba30b65",
            "dev_candidates.txt": "10996458c203bddf591ba18e2abf33ece0d95e1f4f5e0cae133f342ab1b097f7",
            "test_candidates.txt": "6782a7585d0102f5eea360b9f7ce40043140737161e2064e7acade0a05f15ed7",
        },
    ),
}
