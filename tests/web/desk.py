"""A clinic of its own for each test of the desk, on a server that they share."""

import secrets

from playwright.sync_api import expect

from tests.support.interviews import OPENING
from tests.web.support import button, post


class Ward:
    """Calls as the clinic's staff, and opens its desks."""

    def __init__(self, service, visit):
        self.service, self._visit, self.name = service, visit, f"clinic-{secrets.token_hex(3)}"
        self.token = self.issue("staff")

    def issue(self, role, subject="dr.li", seconds=3600):
        return self.service.token(role, self.name, subject, seconds, rate=1000)

    def call(self, rpc, **request):
        reply = post(self.service, rpc, request, self.token)
        assert reply.status == 200, reply.body
        return reply.json

    def start(self, visit_id, text=OPENING, **fields):
        return self.call("DialogueService/StartInterview", text=text, visitId=visit_id, **fields)["interview"]

    def answer(self, interview, **message):
        return self.call("DialogueService/AnswerInterview", interviewId=interview["id"], **message)[
            "interview"
        ]

    def finished(self, visit_id, text=OPENING):
        return self.answer(self.start(visit_id, text), action="ACTION_FINISH")

    def get(self, interview):
        return self.call("DeskService/GetVisit", interviewId=interview["id"])

    def link(self, interview=None, token=None, view="doctor"):
        return f"view={view}&token={token or self.token}" + (
            f"&interview={interview['id']}" if interview else ""
        )

    def desk(self, interview=None, token=None, **options):
        page = self._visit(self.service, self.link(interview, token), **options)
        expect(page.locator("#connection")).to_contain_text("已连接")
        if interview:
            expect(page.locator("#record h2")).to_be_visible()
        return page


def queue(page):
    return page.locator(".visit strong")


def banners(page):
    return page.locator(".announcement")


def section(page, title):
    return page.locator(".section", has=page.get_by_role("heading", name=title, exact=True))


def follow(page, fragment):
    """Open a link in the same tab."""
    page.evaluate("(fragment) => { location.hash = fragment }", fragment)


def sign_in(page, token):
    button(page, "输入令牌").first.click()
    page.get_by_label("访问令牌", exact=True).fill(f" {token} ")
    button(page, "确定").click()


def downloaded(page, label):
    with page.expect_download() as started:
        button(page, label).click()
    return started.value.path().read_bytes()
