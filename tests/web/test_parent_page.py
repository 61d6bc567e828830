import pytest
from playwright.sync_api import expect

from tests.support.interviews import OPENING
from tests.web.support import (
    EMERGENCY,
    MARKUP,
    STORED_QUESTION,
    answer,
    button,
    overflows,
    post,
    say,
    settle,
    stored,
    tap,
    type_in,
    visits,
)

ANSWER_RPC = "**/wenzhen.v1.DialogueService/AnswerInterview"


@pytest.fixture
def page(server, visit):
    """A phone, showing the first question."""
    page = visit(server, phone=True)
    say(page, OPENING)
    return page


def said(page):
    return page.locator(".from-parent p")


def texts(interview):
    return [turn.get("text") for turn in interview["turns"]]


def lose_reply(route):
    route.fetch()
    route.abort()


def test_a_whole_interview_shows_progress_and_ends_with_what_to_do_and_no_disease(server, page):
    progress = []
    while "question" in (interview := stored(server, page)):
        question = interview["question"]
        expect(page.locator(".from-clinic").last).to_contain_text(question["title"] or question["text"])
        progress.append(page.get_by_role("progressbar").evaluate("bar => bar.value"))
        assert not overflows(page)
        tap(page, next(each["label"] for each in question["options"] if each["status"] != "STATUS_PRESENT"))
    assert progress == sorted(progress) and progress[0] < 0.3 and 0.8 < progress[-1] < 1
    expect(page.locator(".summary")).to_contain_text("咳嗽")
    expect(page.locator(".next-step")).to_have_text(interview["result"]["nextStep"])
    text = page.locator("#conversation").inner_text()
    assert "%" not in text and text.count(interview["result"]["safetyAdvice"]) == 1
    assert interview["conditions"] and not [each for each in interview["conditions"] if each["name"] in text]


def test_it_survives_a_reload_and_can_undo(server, page):
    question = stored(server, page)["question"]["text"]
    tap(page, "没有")
    page.reload()
    expect(said(page)).to_have_text([OPENING, "没有"])
    tap(page, "撤回上一条")
    expect(said(page)).to_have_text([OPENING])
    assert stored(server, page)["question"]["text"] == question


def test_finishing_early_and_starting_again(server, page):
    tap(page, "提前结束")
    tap(page, "确定")
    expect(page.locator(".summary")).to_be_visible()
    assert stored(server, page)["result"]["endedEarly"]
    tap(page, "新的问诊")
    tap(page, "确定")
    expect(page.locator("#welcome")).to_be_visible()
    expect(said(page)).to_have_count(0)


def test_a_double_tap_answers_once_even_when_the_reply_comes_between(server, page):
    expect(button(page, "没有")).to_be_enabled()
    page.evaluate(
        """() => new Promise((done) => {
            const tap = () => document.querySelectorAll("#options button")[0].click();
            new MutationObserver((_, observer) => { observer.disconnect(); tap(); done(); })
                .observe(document.getElementById("options"), { childList: true });
            tap();
            tap();
        })"""
    )
    expect(button(page, "不清楚")).to_be_enabled()
    assert stored(server, page)["revision"] == 2


@pytest.mark.parametrize("resume", [lambda page: None, lambda page: page.reload()], ids=["alone", "reload"])
def test_a_lost_reply_costs_no_extra_turn(server, page, resume):
    page.route(ANSWER_RPC, lose_reply)
    button(page, "没有").click()
    expect(page.locator("#parent-problem")).to_contain_text("拨打 120")
    page.unroute_all(behavior="wait")
    resume(page)
    settle(page)
    assert stored(server, page)["revision"] == 2


def test_messages_sent_offline_all_arrive_in_order_by_themselves(server, page):
    page.context.set_offline(True)
    for text in ("还有点流鼻涕", "孩子刚才抽搐了", "现在停了"):
        type_in(page, text)
    expect(page.locator(".undelivered")).to_be_visible()
    page.context.set_offline(False)
    settle(page)
    assert texts(stored(server, page)) == [OPENING, "还有点流鼻涕", "孩子刚才抽搐了", "现在停了"]
    expect(page.locator("#danger")).to_contain_text("请立即就医")


def test_an_emergency_does_not_wait_behind_a_message_that_the_server_cannot_take(page):
    def as_if_the_models_were_down(route):
        if "抽搐" in route.request.post_data_json["text"]:
            return route.continue_()
        return route.fulfill(status=503, json={"code": "unavailable", "message": "Triton is down"})

    page.route(ANSWER_RPC, as_if_the_models_were_down)
    type_in(page, "还有点流鼻涕")
    type_in(page, "孩子刚才抽搐了")
    expect(page.locator("#danger")).to_contain_text("请立即就医")


def test_an_opening_typed_again_after_a_lost_reply_makes_one_interview(guarded, visit):
    page = visit(guarded, f"token={guarded.token('kiosk', clinic='again')}&visit=A1", phone=True)
    page.route("**/StartInterview", lose_reply)
    type_in(page, OPENING)
    expect(page.locator(".undelivered")).to_be_visible()
    type_in(page, "孩子咳嗽")
    page.unroute_all(behavior="wait")
    settle(page)
    assert visits(guarded, "again") == [("A1", 2)]


def test_words_typed_to_a_question_that_has_moved_on_arrive_but_answer_nothing(server, page):
    unseen = answer(server, stored(server, page), option="STATUS_ABSENT")["question"]
    say(page, "不清楚")
    interview = stored(server, page)
    assert (texts(interview)[-1], interview["question"]["id"]) == ("不清楚", unseen["id"])


def test_a_tap_never_lands_on_an_unseen_question(server, page):
    answer(server, stored(server, page), option="STATUS_ABSENT")
    tap(page, "不清楚")
    expect(page.locator("#parent-problem")).to_contain_text("请看最新的问题")
    assert stored(server, page)["revision"] == 2


def test_a_refused_message_goes_back_to_the_box(page):
    say(page, "咳" * 4001)
    expect(page.get_by_label("输入孩子的情况")).to_have_value("咳" * 4001)


def test_half_typed_words_survive_a_reload(page):
    page.get_by_label("输入孩子的情况").fill("昨天还")
    page.reload()
    expect(page.get_by_label("输入孩子的情况")).to_have_value("昨天还")


def test_thanks_is_asked_whether_to_end(server, page):
    tap(page, "没有")
    say(page, "好的谢谢")
    assert stored(server, page)["question"]["kind"] == "QUESTION_KIND_CLOSING"


def test_in_an_emergency_everything_is_reachable_on_a_small_phone(page):
    page.set_viewport_size({"width": 320, "height": 568})
    say(page, "刚才抽搐了，叫不醒，嘴唇发紫")
    for control in ("#undo", "#message", "#send", ".call"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)


def test_large_text_fits(page):
    page.evaluate("document.documentElement.style.fontSize = '24px'")
    tap(page, "没有")
    assert not overflows(page)
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)


def test_a_side_answer_stands_apart_with_its_caution_in_view(answering, visit):
    page = visit(answering, phone=True)
    say(page, OPENING)
    say(page, STORED_QUESTION)
    expect(page.locator(".side-answer")).to_contain_text("请多休息")
    expect(page.locator(".side-answer .caution")).to_be_in_viewport(ratio=1)
    expect(page.locator(".from-clinic").last).not_to_contain_text("请多休息")


def test_a_deleted_interview_gives_way_to_a_new_one(server, page):
    post(server, "DialogueService/DeleteInterview", {"interviewId": stored(server, page)["id"]})
    page.reload()
    expect(page.locator("#parent-problem")).to_contain_text("已过期或已删除")
    say(page, "孩子五岁，拉肚子")
    assert stored(server, page)["revision"] == 1


def test_the_danger_warning_fills_the_top_and_outlives_a_reload_and_an_undo(page):
    say(page, "刚才抽搐了")
    page.reload()
    warning = page.get_by_role("alert").filter(has_text="请立即就医")
    expect(warning).to_be_in_viewport(ratio=1)
    expect(warning.get_by_role("link", name="拨打 120")).to_have_attribute("href", "tel:120")
    assert warning.bounding_box()["height"] > page.viewport_size["height"] / 4
    tap(page, "撤回上一条")
    expect(page.locator("#danger")).to_contain_text("已为医生保留")


def test_an_emergency_that_was_not_stored_says_so_and_is_sent_again(server, visit):
    def as_if_the_store_were_down(route):
        reply = route.fetch().json()
        route.fulfill(json={"interview": reply["interview"] | {"unsaved": True}})

    page = visit(server, phone=True)
    page.route("**/StartInterview", as_if_the_store_were_down)
    type_in(page, EMERGENCY)
    expect(page.locator("#danger")).to_contain_text("未能送到医生处")
    page.unroute("**/StartInterview")
    settle(page)
    expect(page.locator("#danger")).not_to_contain_text("未能送到医生处")
    assert stored(server, page)["peakUrgency"] == "URGENCY_EMERGENCY"


def test_an_emergency_that_can_never_be_stored_is_not_sent_again(server, visit):
    def with_a_fault_that_stays(route):
        sent.append(route.request.post_data_json)
        route.continue_(post_data=sent[-1] | {"maxQuestions": -1})

    page, sent = visit(server, phone=True), []
    page.route("**/StartInterview", with_a_fault_that_stays)
    type_in(page, EMERGENCY)
    expect(page.locator("#danger")).to_contain_text("已提醒医护人员")
    settle(page)
    expect(page.get_by_role("textbox")).to_have_value(EMERGENCY)
    assert len(sent) == 1


def test_markup_stays_text(server, visit):
    page = visit(server, phone=True)
    say(page, f"{MARKUP}{'w' * 80}{OPENING}")
    expect(said(page)).to_have_text([f"{MARKUP}{'w' * 80}{OPENING}"])
    expect(page.locator("#messages img, #messages b")).to_have_count(0)
    assert not overflows(page)


def test_the_browser_itself_refuses_markup(server, browser):
    with browser.new_page() as page:
        page.goto(server.http_url)
        attempt = "() => { try { document.body.innerHTML = '<b>x</b>' } catch (error) { return error.name } }"
        assert page.evaluate(attempt) == "TypeError"


def test_enter_sends_except_while_composing_and_buttons_keep_the_focus(server, page):
    box = page.get_by_label("输入孩子的情况")
    box.fill("meiyou")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("meiyou")
    box.fill("没有")
    box.press("Enter")
    expect(button(page, "不清楚")).to_be_enabled()
    button(page, "不清楚").press("Enter")
    expect(page.locator(".from-clinic:not(.typing)")).to_have_count(3)
    expect(button(page, "不清楚")).to_be_focused()
    expect(page.locator("#latest-reply")).to_have_text(stored(server, page)["reply"])


def test_a_kiosk_link_leaves_the_address_bar_and_names_the_visit(guarded, visit):
    page = visit(guarded, f"token={guarded.token('kiosk', clinic='link')}&visit=A12", phone=True)
    say(page, OPENING)
    page.reload()
    tap(page, "没有")
    expect(said(page)).to_have_text([OPENING, "没有"])
    assert page.url.endswith("/#view=parent")
    expect(page.get_by_role("navigation")).to_be_hidden()
    assert visits(guarded, "link") == [("A12", 2)]


def test_a_link_opens_an_interview_that_the_clinic_began(guarded, visit):
    begun = post(guarded, "DialogueService/StartInterview", {"text": OPENING}, guarded.token("kiosk")).json
    page = visit(guarded, f"interview={begun['interview']['id']}&token={begun['token']}", phone=True)
    tap(page, "没有")
    expect(said(page)).to_have_text([OPENING, "没有"])


def test_a_token_can_be_typed_without_losing_the_complaint(guarded, visit):
    page = visit(guarded, phone=True)
    type_in(page, OPENING)
    button(page, "输入令牌").click()
    page.get_by_label("访问令牌", exact=True).fill(guarded.token("kiosk"))
    page.keyboard.press("Enter")
    expect(button(page, "没有")).to_be_enabled()
    expect(said(page)).to_have_text([OPENING])
