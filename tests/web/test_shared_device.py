"""One tablet passes from family to family."""

import pytest
from playwright.sync_api import expect

from tests.support.interviews import OPENING
from tests.web.support import button, say, tap, type_in, visits

OTHER_CHILD = "孩子五岁，拉肚子两天"


@pytest.fixture
def clinic(request):
    return request.node.name[-40:].replace("[", "").replace("]", "")


@pytest.fixture
def link(guarded, clinic):
    return lambda visit_id: f"token={guarded.token('kiosk', clinic=clinic)}&visit={visit_id}"


@pytest.fixture
def page(guarded, visit, link):
    page = visit(guarded, link("K1"), phone=True)
    page.clock.install()
    page.reload()
    say(page, OPENING)
    page.get_by_label("输入孩子的情况").fill("还没发出去的话")
    return page


def expect_a_clean_screen(page):
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("#messages li")).to_have_count(0)
    expect(page.get_by_label("输入孩子的情况")).to_have_value("")


def test_starting_afresh_leaves_the_visit_and_the_words_behind(guarded, clinic, page):
    tap(page, "新的问诊")
    tap(page, "确定")
    expect_a_clean_screen(page)
    say(page, OTHER_CHILD)
    assert visits(guarded, clinic) == [("", 1), ("K1", 1)]


def test_the_same_link_resumes(guarded, link, page):
    page.goto(f"{guarded.http_url}/#{link('K1')}")
    expect(page.locator(".from-parent p")).to_have_text([OPENING])


def test_a_message_in_flight_reaches_its_own_interview_and_not_the_next_screen(guarded, clinic, link, page):
    held = []
    page.route("**/AnswerInterview", lambda route: held.append(route), times=1)
    with page.expect_request("**/AnswerInterview"):
        type_in(page, "还有点流鼻涕")
    page.goto(f"{guarded.http_url}/#{link('K2')}")
    expect_a_clean_screen(page)
    say(page, OTHER_CHILD)
    with page.expect_response("**/AnswerInterview"):
        held[0].continue_()
    expect(page.locator(".from-parent p")).to_have_text([OTHER_CHILD])
    assert visits(guarded, clinic) == [("K1", 2), ("K2", 1)]


def test_an_idle_chat_is_covered_and_can_be_resumed(page):
    page.clock.fast_forward("06:00")
    expect(page.locator(".from-parent")).to_be_hidden()
    expect(page.get_by_label("输入孩子的情况")).to_be_hidden()
    button(page, "是，继续").click()
    expect(page.locator(".from-parent")).to_be_visible()


def test_the_next_family_can_take_over_an_idle_chat(page):
    page.clock.fast_forward("06:00")
    button(page, "不是，开始新的问诊").click()
    expect_a_clean_screen(page)


def test_an_abandoned_chat_leaves_the_device(page):
    page.clock.fast_forward("31:00")
    expect_a_clean_screen(page)
    assert "K1" not in page.evaluate("JSON.stringify(sessionStorage)")
