from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.interviews import OPENING
from tests.web.support import MARKUP, STORED_QUESTION, button, overflows, post, say


def ask(page, question):
    page.get_by_label("家长的问题").fill(question)
    button(page, "查找回答").click()


def test_answers_are_ranked_and_stored_markup_stays_text(answering, visit):
    page = visit(answering, "view=answers")
    ask(page, STORED_QUESTION)
    request = {"question": STORED_QUESTION, "maxAnswers": 5, "minConfidence": 0}
    answers = post(answering, "QaService/Ask", request).json["answers"]
    expect(page.locator(".answer-text")).to_have_text([each["text"] for each in answers])
    expect(page.locator(".answer").first).to_contain_text(f"来源：{MARKUP}")
    expect(page.locator(".answer h3").first).to_have_text(STORED_QUESTION)
    expect(page.locator("#answers img")).to_have_count(0)

    for_parents = post(answering, "QaService/Ask", {"question": STORED_QUESTION, "maxAnswers": 5}).json[
        "answers"
    ]
    expect(page.locator(".answer:not(.withheld)")).to_have_count(len(for_parents))


def test_the_heat_map_opens_on_request_and_fits_a_phone(answering, visit):
    question = "孩子发烧了在家怎么护理，100mg/5ml的药怎么量？"
    page = visit(answering, "view=answers", phone=True)
    ask(page, question)
    first = page.locator(".answer").first
    expect(first).to_contain_text("编号：")
    expect(page.locator(".heat-map")).to_have_count(0)
    first.get_by_text("注意力热力图").click()
    request = {"question": question, "answer": first.locator(".answer-text").text_content()}
    explained = post(answering, "QaService/Explain", request).json
    asked, given = first.locator(".asked button"), first.locator(".given span")
    expect(asked).to_have_text(explained["questionTokens"])
    expect(given).to_have_text(explained["answerTokens"])
    asked.nth(2).click()
    width = len(explained["answerTokens"])
    weights = given.evaluate_all("(tokens) => tokens.map((token) => Number(token.title))")
    assert weights == pytest.approx(explained["attention"][2 * width : 3 * width], abs=0.006)
    assert "100mg/5ml" in "".join(asked.all_text_contents())
    assert first.locator(".heat-map").bounding_box()["height"] < page.viewport_size["height"]
    page.set_viewport_size({"width": 320, "height": 568})
    assert not overflows(page)


def test_an_emergency_is_flagged_and_gets_no_answers(answering, visit):
    page = visit(answering, "view=answers")
    ask(page, STORED_QUESTION)
    expect(page.locator(".answer").first).to_be_visible()
    ask(page, "孩子误吞了纽扣电池怎么办")
    expect(page.locator("#answers .notice.emergency")).to_contain_text("120")
    expect(page.locator(".answer")).to_have_count(0)


def test_staff_see_what_went_unanswered_as_text(answering, visit):
    question = f"{MARKUP}地中海贫血能坐飞机吗"
    assert not post(answering, "QaService/Ask", {"question": question}).json["answers"]
    page = visit(answering, "view=answers")
    page.get_by_text("未能回答的问题", exact=True).click()
    page.locator("#unanswered").get_by_role("button", name=question).click()
    expect(page.get_by_label("家长的问题")).to_have_value(question)
    expect(page.locator("#answers-status")).to_contain_text("没有足够贴切的回答")

    with page.expect_request("**/ListUnanswered") as again:  # what one clinic's token showed must not stay
        page.evaluate("location.hash = 'view=answers&token=another'")
    assert again.value.headers["authorization"] == "Bearer another"
    expect(page.get_by_label("家长的问题")).to_have_value("")


def test_a_broken_bank_is_named_while_the_last_good_one_serves(answering, visit):
    bank, page = Path(answering.settings["answers"]), visit(answering, "view=answers")
    whole = bank.read_bytes()
    try:
        bank.write_bytes(b"")
        ask(page, STORED_QUESTION)
        expect(page.locator("#answers-problem")).to_contain_text("it is empty")
        expect(page.locator(".answer h3").first).to_have_text(STORED_QUESTION)
    finally:
        bank.write_bytes(whole)


def test_a_parent_picks_an_offered_question_and_gets_its_answer_as_text(answering, visit):
    page = visit(answering, phone=True)
    say(page, OPENING)
    say(page, STORED_QUESTION.replace("孩子", "孕妇"))
    offers = page.locator(".side-answer").last
    expect(offers.locator(".text")).to_have_count(0)
    offers.get_by_role("button", name=STORED_QUESTION).click()
    expect(page.locator(".side-answer").last).to_contain_text(f"{MARKUP}请多休息。")
    expect(page.locator("#messages img")).to_have_count(0)


def test_without_a_bank_the_page_says_so(server, visit):
    page = visit(server, "view=answers")
    ask(page, "孩子发烧能洗澡吗？")
    expect(page.locator("#answers-problem")).to_contain_text("问答库尚未启用")
    ask(page, "孩子大便带血怎么办")
    expect(page.locator("#answers-problem .notice.soon")).to_contain_text("血")
