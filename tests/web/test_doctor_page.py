"""The queue and the record."""

import io
import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.web.desk import downloaded, queue, section
from tests.web.support import EMERGENCY, MARKUP, button, overflows

# Each of these takes two UTF-16 units, so marks placed by units would slip.
COMPLAINT = f"😷𠮷{MARKUP}孩子三岁，咳嗽两天，😢发烧38.5℃，没有呕吐，对青霉素过敏"
CLIPBOARD = "navigator.clipboard.readText()"


def test_one_of_many_is_found_by_keyboard_and_the_longest_wait_comes_first(ward):
    names = [f"MZ{number:03d}" for number in range(102)]
    for name in names:
        ward.start(name, "", registration={})
    ward.start("urgent", EMERGENCY)
    page = ward.desk()
    assert ward.token not in page.url
    expect(queue(page)).to_have_text(["urgent", *names[:99]])
    button(page, "显示更多").click()
    expect(queue(page)).to_have_text(["urgent", *names])

    page.locator("#doctor").get_by_label("科室").select_option("急诊")
    page.get_by_label("时间").select_option("最近 1 小时")
    expect(queue(page)).to_have_text(["urgent"])
    page.keyboard.press("/")
    page.keyboard.type("057\n")
    expect(page.locator("#record h2")).to_contain_text("MZ057")
    page.keyboard.type("mz10")
    expect(queue(page)).to_have_text(["MZ100", "MZ101"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#record h2")).to_contain_text("MZ101")


def test_a_child_who_is_seen_leaves_every_queue_and_can_come_back(ward):
    first, _ = ward.finished("first"), ward.finished("second")
    mine, theirs = ward.desk(first), ward.desk(token=ward.issue("staff", "dr.wang"))
    button(mine, "接诊").click()
    expect(queue(theirs)).to_have_text(["second"])
    button(mine, "看完，下一位").dispatch_event("click", {"detail": 2})  # the end of a double click
    mine.get_by_label("诊断", exact=True).fill("肺炎")  # typed, and not yet added
    button(mine, "看完，下一位").click()
    expect(mine.locator("#record h2")).to_contain_text("second")

    theirs.get_by_role("button", name="已就诊").click()
    expect(theirs.locator(".visit")).to_contain_text([re.compile("first.*dr.li.*肺炎")])
    queue(theirs).click()
    button(theirs, "退回候诊").click()
    expect(queue(mine)).to_have_text(["first", "second"])


def test_an_open_record_follows_the_parent_and_colleagues_and_can_be_ended(ward):
    interview = ward.start("a")
    page = ward.desk(interview)
    expect(page.locator("#note")).to_contain_text("还没有答完")
    expect(section(page, "主诉")).to_contain_text("咳嗽")
    page.get_by_label("按就诊号查找").fill("no such visit")
    ward.answer(interview, text="还拉肚子", aside=True)
    button(page, "结束问诊").click()
    expect(page.locator("#record header")).to_contain_text("提前结束")
    expect(section(page, "现病史")).to_contain_text("腹泻")

    colleague = ward.desk(interview)
    button(colleague, "删除这条记录").click()
    button(colleague, "确定").click()
    expect(colleague.locator("#record-empty")).to_be_visible()
    expect(page.locator("#record-problem")).to_contain_text("已被删除")
    expect(page.locator("#doctor")).not_to_contain_text("腹泻")


def test_the_doctor_edits_and_copies_beside_the_first_draft(ward):
    interview = ward.finished("a")
    draft = ward.get(interview)["note"]["sections"][0]["text"]
    page, colleague = ward.desk(interview), ward.desk(interview)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for desk, text in ((colleague, "同事写的"), (page, MARKUP)):
        button(desk, "修改主诉").click()
        desk.get_by_label("主诉", exact=True).fill(text)
    button(colleague, "保存").click()
    expect(section(colleague, "主诉").locator(".section-text")).to_have_text("同事写的")
    button(page, "保存").click()
    expect(section(page, "主诉")).to_contain_text("同事刚把这一段改成了：同事写的")
    button(page, "保存").click()
    expect(section(colleague, "主诉").locator(".section-text")).to_have_text(MARKUP)
    expect(section(page, "主诉").locator("details p")).to_have_text(draft)

    leader = interview["conditions"][0]["name"]
    button(page, f"采用{leader}").click()
    expect(page.locator(".diagnoses")).to_contain_text(leader)
    stored = ward.get(interview)
    assert stored["interview"]["turns"] == interview["turns"]
    assert MARKUP in stored["note"]["text"] and f"诊断：{leader}" in stored["note"]["text"]
    button(page, "复制全文").click()
    expect(page.locator("#note")).to_contain_text("已复制")
    assert (
        page.evaluate(CLIPBOARD) == stored["note"]["text"] == downloaded(page, "下载文本").decode("utf-8-sig")
    )

    # A page served over plain HTTP has no `navigator.clipboard`.
    page.evaluate("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard")
    button(page, "复制主诉").click()
    assert page.evaluate("kept.readText()") == MARKUP


def test_the_screen_the_note_and_the_bundle_tell_one_story(ward):
    interview = ward.start("a", "孩子十二个月，咳嗽两天，刚才发烧了")
    ward.answer(interview, text="刚才抽搐了")
    ward.answer(interview, action="ACTION_UNDO")
    interview = ward.answer(interview, action="ACTION_FINISH")
    page = ward.desk(interview, timezone_id="America/Los_Angeles")
    handoff = ward.get(interview)["note"]["handoff"]
    note, bundle = handoff["note"], json.loads(downloaded(page, "下载 FHIR"))

    assert "患儿：1岁" in note and "曾触发" in note
    for place in ("#record h2", ".visit"):
        expect(page.locator(place)).to_contain_text(re.compile("1岁.*曾报紧急，待核实"))
    expect(page.locator(".alarm")).to_contain_text("请当面核实")
    expect(page.locator(".undone mark.sign")).to_contain_text("抽搐")
    expect(page.locator(".section-text")).to_have_text([each["text"] for each in handoff["sections"]])

    (risks,) = (each["resource"] for each in bundle["entry"] if "prediction" in each["resource"])
    names = [each["outcome"]["text"] for each in risks["prediction"]]
    expect(page.locator(".condition .name")).to_have_text(names)
    expect(page.locator(".likelihood b").first).to_have_text(re.search(r"^1\. \S+ (\S+)", note, re.M)[1])
    assert re.findall(r"^\d\. (\S+)", note, re.M) == names[:5] and all(name in note for name in names)

    began, ended = (
        datetime.fromisoformat(interview[key]).astimezone(ZoneInfo("Asia/Shanghai"))
        for key in ("createTime", "updateTime")
    )
    expect(page.locator("#record header")).to_contain_text(f"{began:%H:%M} 开始")
    assert f"{ended:%Y-%m-%d %H:%M}" in note


def test_findings_are_traced_to_the_parents_words_and_markup_stays_text(ward):
    interview = ward.finished(MARKUP, COMPLAINT)
    page = ward.desk(interview)
    words = page.locator(".words").first
    expect(words).to_have_text(COMPLAINT)
    expect(words.locator("mark.present").first).to_have_text("咳嗽")
    expect(words.locator("mark", has_text="呕吐")).to_have_attribute("title", re.compile("呕吐：没有"))
    expect(page.locator(".allergy")).to_contain_text("青霉素")
    expect(page.locator(".words mark.sign")).to_have_count(0)
    section(page, "现病史").locator(".statement").first.click()
    expect(page.locator(".source")).to_contain_text(COMPLAINT)
    for place in ("#record h2", "#queue"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator("#doctor img")).to_have_count(0)

    leader = ward.call("DialogueService/ExplainInterview", interviewId=interview["id"])["conditions"][0]
    page.locator(".condition summary", has_text=leader["condition"]).first.click()
    expect(page.locator(".for li").first).to_contain_text(leader["supporting"][0]["symptom"])


def test_staff_can_open_another_interview_for_a_visit(ward, visit):
    page = ward.desk(ward.finished("a"))
    button(page, "再开一次问诊").click()
    button(page, "确定").click()
    expect(queue(page)).to_have_text(["a", "a"])
    parent = visit(
        ward.service, page.get_by_role("textbox", name="家长的链接").input_value().partition("#")[2]
    )
    expect(parent.locator("#messages")).to_contain_text("不舒服")
    expect(parent.locator("#messages")).not_to_contain_text("咳嗽两天")


def test_a_phone_and_large_text_show_the_list_the_record_and_the_report_whole(ward):
    page = ward.desk(ward.start("a-long-visit-id-" * 4, EMERGENCY), phone=True)
    expect(page.locator("#queue")).to_be_hidden()
    assert not overflows(page)
    page.evaluate("document.documentElement.style.fontSize = '130%'")
    assert not overflows(page)
    for link, shown in (("候诊列表", "#queue"), ("统计", ".tiles")):
        page.get_by_role("link", name=link).click()
        expect(page.locator(shown)).to_be_visible()
        expect(button(page, "我来处理")).to_be_in_viewport(ratio=1)
        assert not overflows(page)


def test_the_report_shows_the_doctors_word_and_downloads(ward):
    ward.finished("a")
    page = ward.desk(ward.start("b", EMERGENCY))
    button(page, "误报").click()
    expect(button(page, "误报")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("诊断", exact=True).fill(f"=1+1{MARKUP}".replace(";", ""))
    button(page, "添加").click()
    expect(page.locator(".diagnoses li")).to_have_count(1)

    page.get_by_role("link", name="统计").click()
    expect(page.locator(".tiles b")).to_have_text(["2", "50%", re.compile("分"), "0%", "0.0%", "0%", "—"])
    expect(page.locator(".bars li", has_text="属实 0/1")).to_contain_text("抽搐")
    expect(page.locator(".bars li", has_text="符合 0/1")).to_contain_text("=1+1<img")
    expect(page.locator(".daily li")).to_have_count(30)
    button(page, "7 天").click()
    expect(page.locator(".daily li")).to_have_count(7)
    page.locator("#report").get_by_label("科室").select_option("急诊")
    expect(page.locator(".tiles b").first).to_have_text("1")
    book = load_workbook(io.BytesIO(downloaded(page, "下载表格")))
    assert (dict(book["总览"].values)["问诊人次"], book["诊断"]["A2"].data_type) == (1, "s")
    page.get_by_label("截止日").fill("2020-01-01")
    expect(page.locator("#report")).to_contain_text("起始日不能晚于截止日")
