"""What a message is for: its side questions, its courtesies, and the words by which a parent steers.

The tagger may add a question. All else is rules, because a correction can lower the urgency.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.reader import replies
from wenzhen.reader.analysis import Analysis, Expecting, Intent, Kind, Mention
from wenzhen.reader.cues import regex
from wenzhen.reader.doc import Doc
from wenzhen.reader.replies import short_answer
from wenzhen.reader.wordlist import CARE

MOST_QUESTIONS = 5
_LONGEST_COMMAND, _LONGEST_SHORT_REPLY, _LONGEST_QUESTION = 24, 12, 80
_ASKING = regex(
    r"(?:(?<![什这那怎])么|(?<![着觉玩嗯有是的]|{not})呢|[能可要].{1,6}(?:{not}|嘛))$|吗|(?:请问|想问)(?!问|一?下$|{doctor}$).|想知道|如何|为什么|为啥|咋(?:办|回事)"
    r"|(?<!{not})怎么(?:办|回事|[治弄喂吃用做退护处预调降补缓]|样$|样?才|物理)|(?<!{not}|有)(?:吃|用|是|注意|做|挂|看|查|擦|抹)[点些]?(?:什么|啥)(?![都也]|.{0,2}[吐拉])"
    r"|多久(?![了就])|多长时间|(?<!{not})(?:吃|喝|用|烧到|补)多少(?!.{0,2}[吐拉])|几天(?:能|才|会|可以)|什么时候|哪[个些种]|什么(?:意思|原因|病)"
    r"|([能要会用是需可行好该]){not}\1|{whether}(?:必要|问题|关系|影响|事|什么)|(?:严重?|要紧?|正常?|传染?){not}(?:严重|要紧|正常|传染)|(?:要紧|管用|严重){not}$|(?!有){whether}"
)
_DONE = re.compile("[吃喝用打输做查验拍开服][了过完着]|已经|一直|正?在[吃用喝打]")
_NOT_ASKING = regex(
    "{not}(?:知道?|清楚|确定|晓得|注意|多久|有?什么)|{is_not}说[了过]|[说记]{not}[好清准]|(?:还{none}|现在)[^,怎什哪咋多能要该]{1,10}呢"
)
# A complaint that ends in "what should I do?" is still a complaint.
_PLEA = regex("(?:怎么办|咋办|怎么回事|咋回事|怎么了|什么原因|什么情况)[呢啊呀]?{doctor}?$")
_POLITE = "(?:{apology}|等一?下|等等|[哦啊呀吧了请,]|{speaker}想?要?|刚才|刚刚)"
_APOLOGY = regex(f"^{_POLITE}*{{mistake}}{_POLITE}*" + "(?:应该是|是(?=有|{none}))?")
_UNDO = regex(
    f"{_POLITE}*(?:(?:撤销|撤回|回退|退回|返回|回到|后退|上一[题步个条句]|重新?[答选]|重新回答|undo|(?!{{not}}对){{mistake}})"
    f"(?:问题|回答|{_POLITE})*){{1,3}}"
)
_STOP = regex(
    f"(?:{_POLITE}|好的?|行|先|就|就这样)*(?:结束(?:问诊)?|停止?|退出|再见|拜拜|{{need_not}}再?(?:问|回?答)|到这[里儿]?"
    f"|直接(?:给|告诉|看|出){{speaker}}?结果)(?:{_POLITE}|谢谢|{{doctor}})*"
)
_CLOSING = regex(
    "{goodbye}|{need_not}再?[问答聊]|{not}[问聊说]了|{none}(?:别的|其[他它])?问题了|给{speaker}结果"
)
_THANKS = re.compile("[谢蟹]+[你您]?|多谢|感[谢激]|辛苦[你您]?|麻烦[你您]了|thanks?(?:,you)?|thx|3q")
_GREETING = regex(
    "{greeting}|{doctor}好|在{not}|打扰[了一下]*|(?:{speaker}?想|请)?(?:咨询|问|请教)(?:一?下|个问题)"
)
_COURTESY = regex(
    f"(?:{_THANKS.pattern}|{_GREETING.pattern}|{{mistake}}|{_POLITE}|非常|太|{{doctor}}|好的?|[嗯恩噢啦哈喂]|ok|行|知道|明白|收到"
    "|应该是|是(?=有|{none})|再见|拜拜)*"
)


def read_purpose(
    doc: Doc, facts: Analysis, expecting: Expecting, concepts: ConceptTable, tagger_asks: bool
) -> Analysis:
    """`facts`, with what the message does in the conversation."""
    findings = [each for each in facts.of(Kind.SYMPTOM, Kind.DIAGNOSIS) if each.is_finding]
    says_something = bool(findings or facts.measurements or facts.corrections or facts.ambiguous)
    correcting, short = facts.intent is Intent.CORRECTING, len(doc.flat) <= _LONGEST_COMMAND
    parts = replies.statements(doc)
    if correcting:
        parts = [rest for part in parts if (rest := _APOLOGY.sub("", part))]
    reply = replies.read_reply(parts, expecting, findings, facts.temperature_c, concepts)
    picks = tuple(dict(replies.read_picks(doc, expecting.choices)).items()) if expecting.choices else ()
    # 咳嗽怎么办 is a complaint as an opening, but alone in mid-interview it wants an answer.
    opens = expecting == Expecting() or len(doc.clauses) > 1
    asked = list(_side_questions(doc, opens and any(each.status is Status.PRESENT for each in findings)))
    bare = short and not (says_something or picks or asked) and _is_only_courtesy(doc)
    tagger_asks = tagger_asks and not _NOT_ASKING.search(doc.flat)
    if tagger_asks and not (asked or reply or says_something or correcting or bare or picks):
        asked = [(0, len(doc.flat))]
    _mark_asked(doc, facts.mentions, asked)
    says_something |= any(each.kind in (*CARE, Kind.ALLERGY) for each in facts.mentions)
    intent = Intent.ASKING if asked else _intent(doc.flat, says_something, reply, bare)
    return replace(
        facts,
        intent=facts.intent if correcting else intent,
        reply=reply,
        bare=bare,
        questions=tuple(doc.quote(*place) for place in asked[:MOST_QUESTIONS]),
        picks=picks,
        stop=short and bool(_STOP.fullmatch(doc.flat)),
        undo=short and bool(_UNDO.fullmatch(doc.flat)),
    )


def _side_questions(doc: Doc, has_complaint: bool) -> Iterator[tuple[int, int]]:
    for clause in doc.clauses:
        words = doc.flat[max(clause.start, clause.end - _LONGEST_QUESTION) : clause.end]
        asked = _ASKING.search(words)
        if not (asked or (clause.question_mark and len(words) > 2)) or _GREETING.fullmatch(words):
            continue
        wonders = asked and not clause.question_mark and _NOT_ASKING.search(words, 0, asked.end())
        if not (wonders or (has_complaint and _PLEA.search(words[-20:]))):
            yield clause.start, clause.end


def _mark_asked(doc: Doc, mentions: Sequence[Mention], asked: Sequence[tuple[int, int]]) -> None:
    """The drug in 布洛芬一次吃多少 has not been taken, though the one in 吃了布洛芬能洗澡吗 has."""
    open_places = (doc.source(*place) for place in asked if not _DONE.search(doc.flat, *place))
    covered = {at for place in open_places for at in range(*place)}
    for each in mentions:
        if each.start in covered and each.kind in (*CARE, Kind.DETAIL) and not each.result:
            each.supposed, each.status = True, Status.UNSURE


def _is_only_courtesy(doc: Doc) -> bool:
    rests = (_COURTESY.sub("", words, count=1) for words in doc.flat.split(",") if not short_answer(words))
    return all(not rest or short_answer(rest) for rest in rests)


def _intent(text: str, says_something: bool, reply: Status | None, bare: bool) -> Intent:
    if not says_something and _CLOSING.search(text):
        return Intent.CLOSING
    if not (says_something or reply) and _THANKS.search(text):
        return Intent.THANKING
    if bare and not reply and _GREETING.search(text):
        return Intent.GREETING
    if reply and short_answer(text.partition(",")[0][:_LONGEST_COMMAND]):
        return Intent.ANSWERING
    return Intent.DESCRIBING if says_something or len(text) > _LONGEST_SHORT_REPLY else Intent.ANSWERING
