"""Headless Chromium, with no network."""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

import pytest


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not (path and find_spec("playwright")):
        reason = "needs Chromium on PATH, and pip install -e '.[browser]'"
        (pytest.fail if os.environ.get("RIXE_REQUIRE_BROWSER") else pytest.skip)(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@contextmanager
def opened(browser, file, **settings):
    """The page, which must ask for nothing but itself and log nothing."""
    context, trouble = browser.new_context(offline=True, **settings), []
    page = context.new_page()
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: trouble.append(str(what)))
    try:
        page.goto(file.as_uri())
        yield page
    finally:
        context.close()
    assert not trouble


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]
