import csv
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import Service, write_key
from tests.support.tiny_qa import add_tiny_qa
from tests.web.desk import Ward
from tests.web.support import MARKUP, PARTNER, STORED_QUESTION
from wenzhen.inference import Repository
from wenzhen.qa.entries import SAMPLE_BANK

PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 900}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def server():
    """As a user first runs it: on loopback, with no tokens and no answer bank."""
    with Service(http=True) as service:
        yield service


@pytest.fixture(scope="package")
def guarded(tmp_path_factory):
    """As a clinic runs it: with tokens, a host name and one other site."""
    key = write_key(tmp_path_factory.mktemp("key"))
    with Service(http=True, token_key_file=key, cors_origins=PARTNER, http_hosts="wenzhen.test") as service:
        yield service


@pytest.fixture(scope="package")
def answering(tiny_qa, tmp_path_factory):
    """With a tiny QA model, and a bank in which every field of one entry is markup."""
    folder = tmp_path_factory.mktemp("qa")
    models = shutil.copytree(
        Repository.shipped().root, folder / "models", ignore=shutil.ignore_patterns("qa*")
    )
    bank = shutil.copy(SAMPLE_BANK, folder / "bank.csv")
    with bank.open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow(["markup", STORED_QUESTION, f"{MARKUP}请多休息。", MARKUP])
    with Service(http=True, models=add_tiny_qa(models, tiny_qa), answers=bank) as service:
        yield service


# Playwright's blocking API keeps an event loop running, so it must be gone before any async test starts.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "the console's tests need Chromium on PATH (Debian: apt-get install chromium)"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens a page in a browser profile of its own.

    Every test that uses it also checks that no script failed, that nothing broke the Content-Security-Policy,
    and that every request went to the server, with no query string.
    """
    contexts, faults = [], []

    def open_page(service, fragment="", phone=False, **options):
        def check(request):
            if not request.url.removeprefix("blob:").startswith(f"{service.http_url}/") or "?" in request.url:
                faults.append(request.url)

        context = browser.new_context(viewport=PHONE if phone else DESKTOP, locale="zh-CN", **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(
            "addEventListener('securitypolicyviolation', (e) => reportError(e.violatedDirective))"
        )
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", check)
        page.goto(f"{service.http_url}/#{fragment}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def ward(guarded, visit):
    return Ward(guarded, visit)
