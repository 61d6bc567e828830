"""Ticks, numbers and durations on the parent's page."""

import pytest
from playwright.sync_api import expect

from tests.web.support import button, post, say, settle, stored, tap


@pytest.fixture
def page(server, visit):
    return visit(server, phone=True)


def field(page, label):
    return page.locator("#fields").get_by_role("group", name=label)


def test_a_history_can_be_given_without_typing(server, page):
    button(page, "发烧").click()
    button(page, "发送").click()
    settle(page)
    field(page, "年龄").get_by_role("button", name="增加").click(click_count=2)
    field(page, "年龄").get_by_label("岁").check()
    page.get_by_label("女孩").check()
    tap(page, "下一步")
    tap(page, "没有")
    page.get_by_role("radio", name="3天").check()
    page.get_by_role("slider").fill("39.2")
    tap(page, "下一步")
    interview = stored(server, page)
    measured = interview["measurements"]
    assert (measured["ageDays"], measured["durationDays"], measured["temperatureC"]) == (730, 3, 39.2)
    assert interview["sex"] == "SEX_FEMALE"


def test_an_age_is_never_sent_without_its_unit(server, page):
    say(page, "孩子发烧")
    field(page, "年龄").get_by_role("spinbutton").fill("2")
    tap(page, "下一步")
    assert stored(server, page)["revision"] == 1
    field(page, "年龄").get_by_label("个月").check()
    tap(page, "下一步")
    expect(page.locator("#danger")).to_contain_text("请立即就医")


def test_ticks_outlive_a_reload_and_go_with_a_remark_by_keyboard_alone(server, page):
    say(page, "孩子三岁，咳嗽两天")
    first, *others = stored(server, page)["question"]["signs"]
    page.get_by_role("checkbox").first.press("Space")
    page.reload()
    expect(page.get_by_role("checkbox").first).to_be_checked()
    page.get_by_label("输入孩子的情况").fill("还流鼻涕")
    page.get_by_label("输入孩子的情况").press("Enter")
    settle(page)
    interview = stored(server, page)
    signs = {sign["name"]: sign["status"] for sign in interview["signs"]}
    assert signs[first] == "STATUS_PRESENT" and {signs[name] for name in others} == {"STATUS_ABSENT"}
    assert "鼻流涕" in [finding["name"] for finding in interview["findings"]]


def test_several_drugs_can_be_ticked_and_another_typed(server, page):
    say(page, "孩子三岁，咳嗽两天，发烧")
    while (question := stored(server, page)["question"])["id"] != "common-care:1":
        tap(page, next(each["label"] for each in question["options"] if each["status"] != "STATUS_PRESENT"))
    drugs = field(page, "用过什么药")
    for label in ("没用过药", "布洛芬（美林）", "止咳化痰药"):
        drugs.get_by_label(label).check()
    drugs.get_by_role("textbox").fill("阿莫西林")
    tap(page, "下一步")
    request = {"interviewId": stored(server, page)["id"]}
    record = post(server, "DialogueService/GetHandoff", request).json["record"]
    assert all(name in record for name in ("布洛芬", "止咳化痰药", "阿莫西林")) and "未用药" not in record
