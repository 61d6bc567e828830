"""Alerts, the feed's warning, and whose desk it is."""

import re

from playwright.sync_api import expect

from tests.support.servers import Service, paused
from tests.web.desk import Ward, banners, follow, queue, sign_in
from tests.web.support import EMERGENCY, button, start
from wenzhen.common.limits import MAX_TEXT_CHARACTERS

SEIZURE = "刚才抽搐了"
COUNT_TONES = """() => {
  const start = OscillatorNode.prototype.start;
  window.tones = 0;
  OscillatorNode.prototype.start = function (...when) { window.tones += 1; start.apply(this, when); };
}"""
CLICK_THE_NEXT = """() => {
  const alerts = document.getElementById("alerts");
  new MutationObserver(() => {
    if (alerts.children.length === 7 && !window.clicked) alerts.querySelector("button").click();
    window.clicked ||= alerts.children.length === 7;
  }).observe(alerts, { childList: true });
}"""


def test_an_alert_stays_in_every_view_and_on_every_desk_until_it_is_acknowledged(ward):
    page, other = ward.desk(), ward.desk()
    page.get_by_role("link", name="问答").click()
    interview = ward.answer(ward.start("a"), text=SEIZURE)
    expect(banners(page)).to_contain_text(["a，抽搐"])
    page.reload()
    for view in ("家长", "统计", "医生"):
        page.get_by_role("link", name=view, exact=True).click()
        expect(banners(page)).to_be_in_viewport()
    ward.answer(interview, action="ACTION_UNDO")
    button(page, "我来处理").click()
    expect(banners(other)).to_have_count(0)
    assert ward.get(interview)["alerts"][0]["acknowledged"]["name"] == "dr.li"

    ward.answer(interview, text=SEIZURE)
    banners(other).get_by_role("link").click()
    expect(other.locator("#record h2")).to_contain_text("紧急")
    ward.call("DialogueService/DeleteInterview", interviewId=interview["id"])
    expect(banners(page)).to_contain_text([re.compile("a，抽搐.*记录已删除")])


def test_the_newest_of_many_alerts_is_seen_and_heard(ward):
    page = ward.desk()
    page.evaluate(COUNT_TONES)
    page.get_by_label("按就诊号查找").click()
    expect(page.locator(".unmute")).to_have_count(0)
    assert page.evaluate("tones") == 0
    for number in range(7):
        ward.start(f"v{number}", EMERGENCY)
    expect(banners(page)).to_have_count(7)
    banners(page).last.scroll_into_view_if_needed()
    ward.start("newest", EMERGENCY)
    expect(banners(page).filter(has_text="newest")).to_be_in_viewport(ratio=0.9)
    expect(page).to_have_title("【紧急 8】儿科预问诊")
    assert page.evaluate("tones") > 0

    # A second click, at the moment when the next banner takes the place of the first.
    page.evaluate(CLICK_THE_NEXT)
    button(page, "我来处理").first.click()
    expect(banners(page)).to_have_count(7)
    expect(button(page, "我来处理").first).to_be_enabled()
    assert page.evaluate("clicked") and banners(page).count() == 7


def test_a_desk_says_when_its_server_is_silent_or_gone_and_alerts_survive_a_restart(visit, tmp_path):
    with Service("dialogue", http=True, store=tmp_path / "interviews.sqlite") as service:
        start(service, EMERGENCY, visitId="first")
        page = visit(service, "view=doctor")
        page.clock.install()
        page.reload()
        warning = page.locator("#feed-problem")
        expect(banners(page)).to_have_count(1)
        with paused(service):
            page.clock.fast_forward(14_000)
            expect(warning).to_contain_text("收不到紧急提醒")
        expect(warning).not_to_contain_text("收不到")

        queue(page).click()
        button(page, "删除这条记录").scroll_into_view_if_needed()
        service.stop()
        expect(warning.get_by_text("收不到紧急提醒")).to_be_in_viewport(ratio=1)
        expect(page).to_have_title(re.compile("提醒已断开"))
        service.start()
        start(service, EMERGENCY, visitId="second")
        expect(banners(page)).to_contain_text(["second", "first"])

        button(page, "我来处理").last.click()  # with no token, the desk asks who it is
        page.get_by_role("textbox", name="您的姓名").fill("值班护士")
        page.keyboard.press("Enter")
        expect(banners(page)).to_contain_text(["second"])
        expect(page.locator(".alarm")).to_contain_text("值班护士")


def test_nothing_of_one_clinic_stays_under_anothers_token(ward, visit):
    west = Ward(ward.service, visit)
    interview = ward.start("east-child", EMERGENCY)
    west.start("west-child", EMERGENCY)
    page = ward.desk(interview)
    page.get_by_role("link", name="统计").click()
    expect(page.locator(".tiles")).to_be_visible()
    banners(page).get_by_role("link").click()
    expect(page.locator("#record h2")).to_contain_text("east-child")

    follow(page, f"{ward.link(interview, ward.issue('staff', seconds=-3600))}&clinic={ward.name}")
    expect(page.locator("#feed-problem")).to_contain_text("登录已过期")
    sign_in(page, west.token)
    expect(banners(page)).to_contain_text(["west-child"])
    expect(queue(page)).to_have_text(["west-child"])
    expect(page.locator("#record-problem")).to_contain_text(f"这个链接属于 {ward.name}")
    assert "east-child" not in page.content()
    expect(page.locator(".tiles, .section")).to_have_count(0)

    follow(page, ward.link())
    expect(queue(page)).to_have_text(["east-child"])
    expect(banners(page)).to_contain_text(["east-child"])
    assert "west-child" not in page.content()
    button(page, "退出登录").click()
    expect(page.locator("#feed-problem")).to_contain_text("请先登录")
    assert "east-child" not in page.content()


def test_a_token_that_expires_at_an_open_record_is_said_so_and_leaves_nothing_to_the_next(ward, visit):
    interview = ward.finished("east-child")
    page = ward.desk(interview)
    follow(page, ward.link(interview, ward.issue("staff", seconds=3)))
    expect(page.locator("#feed-problem").get_by_text("登录已过期")).to_be_in_viewport(ratio=1)
    sign_in(page, Ward(ward.service, visit).token)
    expect(page.locator("#record-problem")).to_contain_text("找不到这条记录")
    assert "east-child" not in page.content()
    expect(button(page, "下载 FHIR")).to_have_count(0)


def test_a_parents_token_opens_no_desk_and_a_parents_link_shows_no_alerts(ward, visit):
    started = ward.call("DialogueService/StartInterview", text=EMERGENCY, visitId="a")
    page = visit(ward.service, ward.link(started["interview"], started["token"]))
    expect(page.locator("#feed-problem")).to_contain_text("不是医护人员的")
    expect(page.locator("#record")).to_be_hidden()

    page = ward.desk()
    expect(banners(page)).to_have_count(1)
    follow(page, f"visit=b&token={ward.issue('kiosk')}")
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator(".announcement, .visit")).to_have_count(0)


def test_an_emergency_that_no_record_holds_still_reaches_the_desk(ward):
    interview = ward.start("a")
    page = ward.desk(interview)
    assert ward.answer(interview, text=SEIZURE + "。" * MAX_TEXT_CHARACTERS)["staffAlerted"]
    expect(banners(page)).to_contain_text([re.compile("a，抽搐.*未能存入记录")])
    expect(page.locator(".alarm")).to_contain_text("请当面核实")
    expect(page.locator(".visit")).to_contain_text("曾报紧急")
    button(page, "属实").click()
    expect(button(page, "属实")).to_have_attribute("aria-pressed", "true")
