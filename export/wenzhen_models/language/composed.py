"""Training sentences composed from the concept table, whose statuses are right by construction.

CMDD's statuses reflect the whole dialogue, and it has few lists, few unpunctuated messages and only its own
147 concepts. These sentences fill those gaps. They teach status and names, not where a span ends.
"""

from collections.abc import Iterator
from random import Random

from wenzhen.concepts import ConceptTable, Kind
from wenzhen.findings import Status
from wenzhen.reader import Doc, Intent
from wenzhen.reader.encoding import NO_CONCEPT
from wenzhen_models.datasets.nlu import Label, Sentence

# A frame holds one mention for each §.
_FRAMES = {
    Status.PRESENT: (
        "§ 有点§ 一直§ 还§ 还有§ 又§了 就是§ 只是§ 不过§ 但是§ 可是有点§ 老是§ 偶尔§ 晚上§ 开始§ 伴有§ 伴§ "
        "§两天了 §三天 §得厉害 §很严重 §个不停 §不止 §不断 §不见好 §没好 §还没好 §一直不好 §没有好转 "
        "不停地§ 不断§ 时不时§ 动不动就§ §好一点了 §加重了 §、§ §和§ §§ §§§ 又§又§ 不但§还§ 不光§而且§ "
        "不仅§ 吃药没用还是§ 不吃药就§ 没几天又§了 不知道为什么总是§ 不知道怎么就§了 §怎么办 §不是很严重 "
        "§不算厉害 没有别的就是§ 除了§没别的 医生说是§ 确诊§ 不是没有§ 不是§就是§"
    ),
    Status.ABSENT: (
        "不§ 没§ 没有§ 无§ 也不§ 也没有§ 都没有§ 不§了 没再§ 没有再§了 未见§ 未出现§ 没出现§ 没发现§ 否认§ "
        "不伴§ 并没有§ 从来没有§过 目前没有§ 暂时不§ 没有明显§ 没有§的情况 没有§症状 不怎么§ 不是§ "
        "医生说不是§ 排除了§ 好像没有§ §没有 §倒是没有 §也没有 §已经好了 §没有了 不§不§ 不§也不§ 没§没§ "
        "没有§和§ 没有§或§ 没有§、§ 无§、§、§ 无§§ 没有§§ 没有§、§等不适 没有§,§,§等症状 无§及§ "
        "没有§、§、§、§ §§都没有 §和§都没有 §、§、§均无 既不§也不§"
    ),
    Status.UNSURE: (
        "好像§ 好像有点§ 好像是§ 似乎§ 可能§了 可能是§ 也许是§ 估计是§ 怀疑§ 怀疑是§ 疑似§ 不确定是不是§ "
        "不知道有没有§ 不知道是不是§ 不清楚有没有§ 不知道算不算§ 说不准是不是§ 有没有§不清楚 没注意有没有§ "
        "是不是§ 是不是§了 会不会§ 会不会是§ 是§吗 算§吗 会§吗 是§还是§ 如果§怎么办 万一§呢 担心是§ "
        "怎么预防§ 什么是§ 会不会引起§或§"
    ),
}
_OPENINGS = (
    "",
    "",
    "",
    "孩子",
    "宝宝",
    "医生你好,孩子",
    "我儿子三岁",
    "女儿八个月,",
    "昨天",
    "今天早上",
    "这两天",
    "现在",
)
_ASIDES = (
    "精神还可以",
    "吃饭正常",
    "没去医院",
    "没有吃药",
    "不知道怎么办",
    "吃了药不管用",
    "玩得挺好",
    "别的没什么",
    "睡觉还行",
)
_BREAKS = (",", ",", ",", "", "")
_INFIXES = ("有点", "很", "一直", "也", "总是", "特别", "这两天", "那里", "老说", "一下子")
_GRADABLE = "疼痛痒胀红黄稀干堵哑凉少差"
_COMMON_SHARE, _ASIDE_SHARE, _INFIX_SHARE, _INNER_DENIAL_SHARE, _STRAY_SHARE = 0.4, 0.2, 0.3, 0.1, 0.08
# Complaints that fit no concept, so that the tagger learns to leave such a wording unlinked.
_PARTS = "指甲 头发 肩膀 手指 脚趾 后背 眉毛 下巴 腋下 手腕 脚跟 气管 肝 肾 骨头 头皮 乳房 肚脐 记性 脊柱"
_STATES = "发麻 不好 变形 脱落 发黑 开裂 歪了 僵硬 不对称 有问题 脱皮 发酸"
_COMMON = (
    "发热",
    "咳嗽",
    "腹泻",
    "呕吐",
    "鼻流涕",
    "鼻塞",
    "腹痛",
    "皮疹",
    "抽搐",
    "普通感冒",
    "喘息",
    "头痛",
)


def compose(concepts: ConceptTable, count: int, chance: Random) -> Iterator[Sentence]:
    """`count` normalised sentences of one to four frames each."""
    everything = [concept for concept in concepts if not concept.name.startswith("小儿")]
    everything += [concept for concept in everything if concept.kind is Kind.SYMPTOM]
    common = [concept for concept in concepts if concept.name in _COMMON]
    gradable = [(w, concept.name) for concept in concepts for w in concept.wordings if _is_gradable(w)]
    results = {concept.name for concept in concepts if concept.kind is Kind.TEST}
    frames = {status: written.split() for status, written in _FRAMES.items()}
    for _ in range(count):
        text = chance.choice(_OPENINGS)
        labels: list[Label] = []
        for status in chance.choices(list(Status), weights=(5, 3, 1), k=chance.randint(1, 4)):
            frame = chance.choice(frames[status])
            # With no break, a frame that opens on a mention would join its neighbour's list.
            if labels and frame[0] == "§" and text[-1] != ",":
                text += ","
            if status is Status.ABSENT and chance.random() < _INNER_DENIAL_SHARE:
                wording, name = chance.choice(gradable)
                frame = wording[:-1] + chance.choice(("不", "也不", "不怎么")) + wording[-1]
                labels.append(Label(len(text), len(text) + len(frame), name, status))
            first, *rest = frame.split("§")
            text += first
            for following in rest:
                concept = chance.choice(common if chance.random() < _COMMON_SHARE else everything)
                wording = _wording(concept.wordings, status, chance)
                name = concept.name
                if chance.random() < _STRAY_SHARE:
                    wording = chance.choice(_PARTS.split()) + chance.choice(_STATES.split())
                    name = known.name if (known := concepts.find(wording)) else NO_CONCEPT
                labels.append(Label(len(text), len(text) + len(wording), name, status))
                text += wording + following
            if chance.random() < _ASIDE_SHARE:
                text += "," + chance.choice(_ASIDES)
            text += chance.choice(_BREAKS)
        statuses = {label.status for label in labels}
        describes = Status.PRESENT in statuses and Status.UNSURE not in statuses
        # They name no drug, and so show that a rare finding is none. A test's result does name its test.
        tags = (
            None
            if results & {x.name for x in labels}
            else tuple(Label(x.start, x.end, "Symptom") for x in labels)
        )
        yield Sentence(text, tuple(labels), intent=Intent.DESCRIBING if describes else None, tags=tags)


def _is_gradable(wording: str) -> bool:
    """Whether a word fits before its last character, as in 肚子[很]疼 and 肚子[不]疼."""
    return len(wording) > 2 and wording[-1] in _GRADABLE


def _wording(wordings: tuple[str, ...], status: Status, chance: Random) -> str:
    # 不没精神 is not Chinese: a lack is denied in other words.
    plain = [wording for wording in wordings if wording[0] not in "不没无"]
    wording = Doc(chance.choice(plain if status is Status.ABSENT and plain else wordings)).flat
    if status is Status.PRESENT and _is_gradable(wording) and chance.random() < _INFIX_SHARE:
        return wording[:-1] + chance.choice(_INFIXES) + wording[-1]
    return wording
