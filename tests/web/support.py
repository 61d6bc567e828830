"""Plain HTTP calls, and the steps that a parent takes on the page."""

import json
import struct
from contextlib import closing, contextmanager
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection

from playwright.sync_api import expect

PARTNER = "https://app.clinic.test"
EMERGENCY = "孩子两岁，刚才抽搐了"
MARKUP = '<img src=x onerror="alert(1)"><b>&amp;</b>'
STORED_QUESTION = f"{MARKUP}孩子能带去海边吗？"


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def connect(service):
    return closing(HTTPConnection("127.0.0.1", service.settings["http_port"], timeout=60))


def fetch(service, method, path, body=None, headers=None):
    with connect(service) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def post(service, rpc, request=None, token=None, headers=None):
    """`request` is a dict, or the body's bytes."""
    body = request if isinstance(request, bytes) else json.dumps(request or {}).encode()
    headers = {"Content-Type": "application/json", **bearer(token), **(headers or {})}
    return fetch(service, "POST", f"/wenzhen.v1.{rpc}", body, headers)


@contextmanager
def stream(service, rpc, request=None, token=None):
    """An iterator of a stream's messages. The last is Connect's end of stream: `{}`, or `{"error": ...}`."""

    def messages(response):
        while header := response.read(5):
            yield json.loads(response.read(struct.unpack(">BI", header)[1]))

    body = json.dumps(request or {}).encode()
    headers = {"Content-Type": "application/connect+json", **bearer(token)}
    with connect(service) as connection:
        connection.request("POST", f"/wenzhen.v1.{rpc}", struct.pack(">BI", 0, len(body)) + body, headers)
        yield messages(connection.getresponse())


def start(service, text, token=None, **fields):
    return post(service, "DialogueService/StartInterview", {"text": text, **fields}, token).json["interview"]


def answer(service, interview, **message):
    request = {"interviewId": interview["id"], **message}
    return post(service, "DialogueService/AnswerInterview", request).json["interview"]


def deny_to_the_end(service, interview):
    while "question" in interview:
        interview = answer(service, interview, option="STATUS_ABSENT")
    return interview


def stored(service, page):
    """The page's interview, as the server has it."""
    interview_id = page.evaluate("JSON.parse(sessionStorage['wenzhen.v1.interview']).id")
    return post(service, "DialogueService/GetInterview", {"interviewId": interview_id}).json["interview"]


def visits(service, clinic):
    """The visit id and the number of turns of each of a clinic's interviews."""
    listed = post(service, "StaffService/ListInterviews", token=service.token("staff", clinic=clinic))
    return sorted((each["visitId"], each["revision"]) for each in listed.json["interviews"])


def settle(page):
    """Wait until the parent's last message has its reply."""
    expect(page.locator(".unanswered")).to_have_count(0)


def type_in(page, text):
    page.get_by_label("输入孩子的情况").fill(text)
    page.get_by_role("button", name="发送").click()


def say(page, text):
    type_in(page, text)
    settle(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, name):
    button(page, name).click()
    settle(page)


def overflows(page):
    """Whether the page, or any part of it that scrolls, is wider than its room."""
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll("main *, main")].some((element) =>
            (element === document.documentElement || getComputedStyle(element).overflowX === "auto")
            && element.scrollWidth > element.clientWidth)"""
    )
