import pytest

from tests.web.support import PARTNER, fetch, post
from wenzhen.errors import InvalidInput
from wenzhen.web.guard import parse_host, parse_origin

PACKS = "DialogueService/ListPacks"


def preflight(service, origin):
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    return fetch(service, "OPTIONS", f"/wenzhen.v1.{PACKS}", headers={"Origin": origin, **asked})


@pytest.mark.parametrize("host", ["localhost:8080", "LOCALHOST", "127.0.0.1:9000", "[::1]:8080"])
def test_loopback_names_are_answered(server, host):
    assert post(server, PACKS, headers={"Host": host, "Origin": f"http://{host.lower()}"}).status == 200


@pytest.mark.parametrize(
    "host", ["other.test:8080", "localhost.other.test", "127.0.0.1.other.test", "a@localhost", ""]
)
def test_a_rebound_name_gets_neither_calls_nor_pages(server, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    reply = post(server, PACKS, headers=headers)
    assert reply.status == 403
    assert "--http-hosts" in reply.json["message"]
    assert fetch(server, "GET", "/", headers={"Host": host}).status == 403


def test_the_operators_host_name_is_answered(guarded):
    assert fetch(guarded, "GET", "/", headers={"Host": "wenzhen.test:443"}).status == 200
    assert fetch(guarded, "GET", "/", headers={"Host": "other.test"}).status == 403


@pytest.mark.parametrize("origin", [PARTNER, "null", "http://127.0.0.1:1", "http://localhost"])
def test_no_other_site_may_call_by_default(server, origin):
    for reply in (post(server, PACKS, headers={"Origin": origin}), preflight(server, origin)):
        assert reply.status == 403
        assert "--cors-origins" in reply.json["message"]
        assert "Access-Control-Allow-Origin" not in reply.headers


@pytest.mark.parametrize(
    "content_type", ["text/plain", "application/x-www-form-urlencoded", "application/grpc"]
)
def test_other_content_types_are_refused(server, content_type):
    assert post(server, PACKS, headers={"Content-Type": content_type}).status == 415


def test_a_header_that_is_not_utf8_does_no_harm(server):
    assert post(server, PACKS, headers={"Cookie": "名字=值".encode("gbk")}).status == 200


def test_a_named_site_may_call_and_read_errors(guarded):
    allowed = post(guarded, PACKS, token=guarded.token("kiosk"), headers={"Origin": PARTNER})
    refused = post(guarded, PACKS, headers={"Origin": PARTNER})
    replies = [preflight(guarded, PARTNER), allowed, refused]
    assert [reply.status for reply in replies] == [200, 200, 401]
    assert {reply.headers["Access-Control-Allow-Origin"] for reply in replies} == {PARTNER}
    assert preflight(guarded, f"{PARTNER}.other.test").status == 403


def test_pages_are_locked_down_and_records_never_cached(server):
    page = fetch(server, "GET", "/")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert post(server, PACKS).headers["Cache-Control"] == "no-store"
    assert post(server, PACKS).headers["X-Accel-Buffering"] == "no"


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/js/", "/%00"])
def test_only_the_consoles_files_are_served(server, path):
    assert fetch(server, "GET", path).status == 404


def test_files_cannot_be_posted_to(server):
    assert fetch(server, "POST", "/").status == 405


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (" HTTPS://App.Clinic.test/", "https://app.clinic.test"),
        ("https://app.clinic.test:443", "https://app.clinic.test"),
        ("http://localhost:5173", "http://localhost:5173"),
    ],
)
def test_an_origin_is_read_as_a_browser_sends_it(typed, sent):
    assert parse_origin(typed) == sent


@pytest.mark.parametrize(
    "typed", ["*", "null", "app.clinic.test", "https://*.clinic.test", "https://a.test/app"]
)
def test_a_loose_origin_is_refused(typed):
    with pytest.raises(InvalidInput, match="not an origin"):
        parse_origin(typed)


def test_a_host_is_a_name():
    assert parse_host("Wenzhen.Test:8080") == "wenzhen.test"
    with pytest.raises(InvalidInput, match="not a host name"):
        parse_host("https://wenzhen.test")
