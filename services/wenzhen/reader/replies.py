"""How a message answers the open question: yes, no or "don't know", or by pointing into a list."""

import re
from collections.abc import Iterator, Sequence, Set

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.reader.analysis import Expecting, Mention, fever_grade
from wenzhen.reader.cues import regex, words
from wenzhen.reader.doc import Doc

_MOST_PARTS, _LONGEST_PART = 12, 40
_TURN = regex("、|(?!就是$){but}|另外|而且")
_OPENING_ANSWER = regex("^({none}有|{is_not}|[是有对]的)(?=还有|[就只]|{pronoun|child}|有点)")
_LEAD_IN = "(?:{doctor|pronoun|speaker|lead_in}|{child}(?!{numeral}+天))"
_TAIL = "(?:这[种个些样]?的?(?:情况|症状|现象)?|谢谢|{doctor}|[的了过啊呀呢哦噢吧啦哈嘛滴哟诶儿])"


def _part(core: str) -> re.Pattern[str]:
    return regex(f"{_LEAD_IN}{{0,4}}(?:{core}){_TAIL}{{0,4}}")


_SHORT_ANSWERS = {
    Status.UNSURE: _part(
        "{not_very|cannot}(?:知道?|清楚|确定|肯定|晓得|记得|了解|判断)(?:[^是有为怎].{0,3}|{whether}|算{not}算)?|[说拿吃]{not}[准好清].{0,6}"
        "|[记看听分搞摸]{not}[清出到得].{0,4}|{none}[太怎么]{0,2}(?:注意|留意|观察|量|测|看|数)到?(?:体温)?|{reply_unsure}"
    ),
    Status.ABSENT: _part(
        "{denied}{1,3}|{reply_no|hardly}|(?:可能|一[点次]也?都?){not|none}|(?:一切|[还挺很蛮]|(?![好行可])){fine}|好[着了]"
        "|{denied}(?:你说的|上面|以上|发现|出现|看到|看见|见到?|听到|发生|别的|其[他它]|(?:什么|啥)?(?:事|问题|异常|变化))"
    ),
    Status.PRESENT: _part(
        "(?:[有是对会]的?){1,4}|{reply_yes}|(?:是|可能)?(?:稍微|多少|[只会])?有?(?:那么)?(?:一点点?|一?些|点|一丢丢)|可能[有是]"
        "|(?:有时候?|偶尔|经常|常常|总是|老是|时{not}时)[会有]{0,2}(?:一[点两几][点次声下]?)?|(?:有点|比较|特别|非常|{not_very})?(?:严重|厉害|明显|频繁|多)"
        "|{not_very}正常|(?!.是?好){not_very}好|(?:有过?)?好?{numeral}{1,3}多?[次回声]|有?好?{numeral}{1,2}天"
    ),
}
_GRUNT = re.compile(r"[嗯恩]+[呢哪呐哼啊]?")
# What a reply may speak of, and the words by which a question shows that it asks about the same.
_ASPECTS = {
    "精神|玩|活泼|状态": "精神|蔫|嗜睡|乏力|反应",
    "吃|喝|胃口|食欲|奶量|饭量": "吃|胃口|食欲|喝|喂",
    "睡": "睡",
    "大便|便便|粑粑|排便|拉": "大便|便秘|拉肚子|腹泻",
    "尿|小便": "尿|小便",
    "呼吸": "呼吸|喘",
    "体温|温度": "烧|发热",
    "脸色|面色|肤色|皮肤": "脸色|皮肤|发青|疹",
}
_POOR = regex("{not_very}(?:好|行|正常|佳|香|爱|想|肯|愿|下|进|如|了)|差|一般|{none}什么精神")
_FINE = regex("{fine}|活泼|香|有(?:精神|胃口|食欲|尿)|能[吃喝玩睡]|[吃喝]得[下进]|一样")
_ECHO = _part(
    "(?:(?P<denial>{hardly|denied})|有一?[点些]|有时候?|偶尔|经常|老是|总是|[有会是])?"
    r"(?P<echo>.{1,8}?)(?:[得的]?很?厉害|了?好?{numeral}{1,3}[次回声天])?"
)
_ABLE = regex("(?<!{not})(?:[能会](.)得?(.)|(.)得(.))")  # 叫得醒 answers 叫不醒
_EFFORT = re.compile("费劲儿?|吃力")
_NECESSITIES = re.compile(r"[吃喝睡].?|尿|大便|小便|精神|胃口|力气|反应|呼吸")
_QUESTION_FRAME = regex("{whether|child}|比平时|的情况|[请问吗的了过着或和有是在时得]")

_PLACES = "一二三四五六七八九"
_POSITION = re.compile(
    rf"(?P<from_end>倒数)?第(?P<places>[1-9{_PLACES}](?:[、和][1-9{_PLACES}])*)(?![天次周晚胎针0-9十])|最后(?=[一那][个条项])"
)
_ONLY_NUMBERS = re.compile(r"(?:[有选是]?[1-9][,、和]*){1,9}(?:都?有)?,?")


def short_answer(said: str) -> Status | None:
    """What a few words mean whatever was asked: 有一点, 没有, 不清楚."""
    return next((status for status, answer in _SHORT_ANSWERS.items() if answer.fullmatch(said)), None)


def statements(doc: Doc) -> list[str]:
    """The first parts of a message that could each be an answer."""
    clauses = [
        doc.flat[each.start : each.end] for each in doc.clauses[:_MOST_PARTS] if not each.question_mark
    ]
    parts = (
        part
        for clause in clauses
        for part in _TURN.split(_OPENING_ANSWER.sub(r"\1、", clause[: 4 * _LONGEST_PART]))
    )
    return [part for part in parts if 0 < len(part) <= _LONGEST_PART and not part.endswith("吗")][
        :_MOST_PARTS
    ]


def _named_answer(findings: Sequence[Mention], topics: Set[str], concepts: ConceptTable) -> dict[str, Status]:
    """What a reply says of each topic, by name or by naming a concept that settles it."""
    statuses: dict[str, Status] = {}
    for mention in findings:
        for topic in topics:
            settles = (
                mention.name == topic
                or (mention.status is Status.PRESENT and topic in concepts.broader(mention.name))
                or (mention.status is Status.ABSENT and mention.name in concepts.broader(topic))
            )
            if settles and statuses.get(topic) is not Status.PRESENT:
                statuses[topic] = mention.status
    return statuses


def read_reply(
    parts: Sequence[str],
    asking: Expecting,
    findings: Sequence[Mention],
    degrees: float | None,
    concepts: ConceptTable,
) -> Status | None:
    """The status that a message gives to what was asked, or None when it does not clearly give one.

    It may go on to other things (没有，但是有点拉肚子). What it says of a topic by name outranks a bare
    yes or no (嗯，不咳), and a message about some other sign answers nothing.
    """
    asked, topics = Doc(asking.question).flat, set(asking.findings)
    named = _named_answer(findings, topics, concepts)
    if asking.grave and Status.PRESENT in named.values():
        named = {}  # the danger signs' own finder reads a sign that is told in words
    if degrees and not topics.isdisjoint(("发热", "低热", "中等度热", "高热")):
        grade = fever_grade(degrees)
        return Status.PRESENT if grade and not topics.isdisjoint({"发热", grade}) else Status.ABSENT
    # 白天不咳，晚上咳 is a cough, and so is any one sign of several that were asked about together.
    for status in (Status.PRESENT, Status.UNSURE):
        if status in named.values():
            return status
    if named:
        return Status.ABSENT if topics <= named.keys() or Status.ABSENT in map(short_answer, parts) else None
    # An opening 没有 is the answer, and what follows it is detail: 没有，吐的是奶.
    if (
        parts
        and regex("[都也]?{denied}[的啊呀]?").fullmatch(parts[0])
        and not any(short_answer(part) is Status.PRESENT and len(part) < 3 for part in parts)
    ):
        return Status.ABSENT
    # Far into a message, 精神挺好 or 四天了 is no longer the answer to an unknown question.
    answers = {
        answer
        for part in (parts if asked else parts[: 1 if findings else 2])
        if (answer := _read_part(part, asked, asking.grave))
    }
    if len(answers) > 1:
        answers.discard(Status.UNSURE)  # 不确定，应该没有
    if answers:
        return answers.pop() if len(answers) == 1 else None
    return (
        Status.PRESENT
        if parts and _GRUNT.fullmatch(parts[0]) and not any("谢" in part for part in parts)
        else None
    )


def read_picks(doc: Doc, choices: int) -> Iterator[tuple[int, Status]]:
    """The items of a list of `choices` that a message points at: 第二个有, 1 3, 除了最后一条都没有."""
    if _ONLY_NUMBERS.fullmatch(doc.flat):
        places = sorted({int(digit) - 1 for digit in re.findall("[1-9]", doc.flat)})
        yield from ((place, Status.PRESENT) for place in places if places[-1] < choices)
        return
    for clause in doc.clauses[:_MOST_PARTS]:
        for said in regex("{but}|其[他它余]|别的").split(doc.flat[clause.start : clause.end]):
            if clause.question_mark or regex("吗|{doubted|unknown|asked}").search(said.replace("是", "")):
                status = Status.UNSURE
            else:
                denied = regex("{denied}").search(said) and "除" not in said
                status = Status.ABSENT if denied else Status.PRESENT
            for found in _POSITION.finditer(said):
                for digit in (found["places"] or "1")[::2]:
                    place = _PLACES.index(digit) if digit in _PLACES else int(digit) - 1
                    if place < choices:
                        yield (
                            choices - 1 - place if found["from_end"] or not found["places"] else place,
                            status,
                        )


def _read_part(part: str, asked: str, grave: bool) -> Status | None:
    part, asked = _EFFORT.sub("费力", part), _EFFORT.sub("费力", asked)
    echo = _ECHO.fullmatch(part) if asked else None
    repeated = echo["echo"] if echo and echo["echo"] in _QUESTION_FRAME.sub(" ", asked) else ""
    if regex("{not}|[好一]").fullmatch(repeated):
        repeated = ""
    if echo and repeated and echo["denial"]:
        # To 有没有拒绝吃奶, the reply 不吃 repeats the sign; it does not deny it.
        return Status.PRESENT if _is_lacking(repeated, asked) else Status.ABSENT
    if status := short_answer(part):
        return status
    if able := _ABLE.search(part):
        verb, result = filter(None, able.groups())
        if any(verb + no + result in asked or no + verb + result in asked for no in words("not")):
            return Status.ABSENT
    for spoken_of, shown_by in _ASPECTS.items():
        if re.search(shown_by, asked) and (
            re.search(spoken_of, part) or regex("{not}?好|一般").fullmatch(part)
        ):
            if _POOR.search(part):
                return None if grave else Status.PRESENT
            if _FINE.search(part):
                return Status.ABSENT
    if repeated and _is_lacking(repeated, asked):
        return Status.ABSENT if part.startswith(f"有{repeated}") else None
    return Status.PRESENT if len(repeated) >= (2 if grave else 1) else None


def _is_lacking(word: str, asked: str) -> bool:
    """Whether the sign is the lack of what `word` names, as with 吃 in 拒绝吃饭 or 眼泪 in 没有眼泪."""
    rest = regex("{whether}").sub(" ", asked)
    return any(no + word in rest for no in words("refuses", "none")) or bool(_NECESSITIES.fullmatch(word))
