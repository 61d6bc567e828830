"""What the service says to a parent, apart from the protocols', the packs' and the rules' own questions."""

from collections.abc import Iterable

from wenzhen.findings import Status
from wenzhen.triage import Setting, Verdict
from wenzhen.v1.interview_pb2 import SideAnswer

REPLIES = {Status.PRESENT: "有", Status.ABSENT: "没有", Status.UNSURE: "不清楚"}

WELCOME = "您好，这里是儿科预问诊。先问您几个问题，医生接诊时会看到。"
ONLY_ALERTED = "已提醒医护人员，但这条消息未能保存，请当面再说一遍。"
NOT_ALERTED = "这条消息未能送到医生处，请当面告诉医护人员。"
GREETING = "您好。"
NOT_UNDERSTOOD = "不好意思，我没有听明白，再问您一次。"
WHICH_ONES = "请告诉我具体是哪一项。"
WHAT_TO_CORRECT = "请直接写出正确的内容，例如“年龄是2岁”“没有发烧”。"
NOTED = "好的，记下了。"
ALREADY_NOTED = "好的，这一点已经记下了。"
UNDONE = "好的，已撤回上一条回答。"
NOTHING_TO_UNDO = "现在还没有可以撤回的回答。"
UNSEEN_QUESTION = "这条回答不知道对应哪一题，请看下面的问题。"
TOO_MUCH = "内容比较多，没能逐条记下。您的原话医生都能看到。"
YOU_ARE_WELCOME = "不客气。"

REFERENCE = "以下是资料库中的参考回答，不针对您孩子的具体情况："
DID_YOU_MEAN = "您是想问下面哪一个吗？是的话，请把它发给我。"
NO_ANSWER = "这个问题我这里没有合适的参考回答，请在就诊时问医生。"
NO_ANSWER_BANK = "您问的问题这里不能回答，请在就诊时问医生。"
ANSWER_FIRST = "您问的问题请稍后再问，先确认下面这一点。"

FINISHED = "预问诊结束，谢谢您。医生接诊时会看到您说的情况。"
OUT_OF_SCOPE = "您说的情况不在本预问诊能评估的范围内，这不代表没有问题。孩子如有不适，请直接请医生查看。"
NOT_A_DIAGNOSIS = "以上不是诊断，请以医生的判断为准。"


def corrected(changes: Iterable[str]) -> str:
    """Names each new value, so that the parent can see that it was understood."""
    return f"好的，已经更正：{'，'.join(dict.fromkeys(changes))}。"


def next_step(verdict: Verdict, setting: Setting, department: str) -> str:
    """What to do now. A parent in the waiting room has registered already."""
    registers = department and setting is Setting.HOME
    return verdict.advice + (f"就诊时建议挂{department}。" if registers else "")


def side_answer(answer: SideAnswer) -> str:
    """A doctor's text under its notice. Its own question lets the parent see a mismatch."""
    text = f"问：{answer.question}\n答：{answer.text}" if answer.question and answer.text else answer.text
    offered = (f"· {question}" for question in answer.offered_questions)
    return lines(answer.notice, text, answer.source and f"（来源：{answer.source}）", *offered)


def lines(*parts: str) -> str:
    """The parts that are not empty, one to a line."""
    return "\n".join(filter(None, parts))
