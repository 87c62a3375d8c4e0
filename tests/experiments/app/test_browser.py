"""The app as it is run: one server, and one Chromium."""

import http.client
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from rixe.scenarios import load, shipped
from rixe.sim.interface import catalogue
from support.browser import chromium
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("app")

PATIENCE = 300_000  # milliseconds: an engine may have to be compiled
LAPTOP, TABLET = {"width": 1366, "height": 768}, {"width": 820, "height": 1180}
SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


class Server(NamedTuple):
    address: str
    folder: Path

    @property
    def host(self):
        return urlsplit(self.address).netloc

    def ask(self, path, method="GET", body=None, **headers):
        with closing(http.client.HTTPConnection(self.host, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            with connection.getresponse() as response:
                return response.status, response.getheader("set-cookie", "")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pytest.importorskip("nicegui")
    folder, log = tmp_path_factory.mktemp("fights"), tmp_path_factory.mktemp("log") / "errors"
    same_dice = "import secrets; secrets.randbelow = lambda _: 1; import rixe.experiments.cli.__main__"
    command = [sys.executable, "-c", same_dice, "app", folder, "--no-browser"]
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}  # NiceGUI reads them
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True, env=plain) as process,
    ):
        try:
            yield Server(process.stdout.readline().strip(), folder)
        finally:
            process.terminate()
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="module")
def browser(server):
    with chromium() as browser:
        yield browser


@contextmanager
def visit(browser, server, query="", **settings):
    """A page that must log nothing, and ask nothing of anyone else."""
    context, trouble = browser.new_context(**{"viewport": LAPTOP} | settings), []
    context.set_default_timeout(PATIENCE)
    context.on("request", lambda request: urlsplit(request.url).netloc == server.host or trouble.append(request.url))
    for event in ("console", "weberror", "dialog"):
        context.on(event, lambda what: trouble.append(str(getattr(what, "error", what))))
    try:
        page = context.new_page()
        page.goto(server.address + query)
        yield page
    finally:
        context.close()
    assert not trouble


def press(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).first.click()


def fill(page, label, value):
    page.get_by_label(label, exact=True).first.fill(str(value))
    page.keyboard.press("Tab")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_only_the_holder_of_the_token_gets_in(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{22}", server.address)
    status, cookie = server.ask(f"/?{urlsplit(server.address).query}")
    assert (status, "HttpOnly" in cookie) == (307, True)
    ours = {"Cookie": cookie.partition(";")[0], "Origin": f"http://{server.host}"}
    assert [server.ask("/", **ours)[0], server.ask(SOCKET, **ours, **UPGRADE)[0]] == [200, 101]
    strangers = [{"Cookie": ""}, {"Cookie": ours["Cookie"] + "é"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}]
    for change in (*strangers, {"Host": "other.invalid", "Origin": "http://other.invalid"}, {"Host": "["}):
        assert server.ask("/?token=wrong", **ours | change)[0] == 403
        assert server.ask("/uploads/a?key=a&name=a&number=0", "POST", b"", **ours | change)[0] == 403
    for change in (*strangers, {"Host": "other.invalid", "Origin": "http://other.invalid"}):
        assert server.ask(SOCKET, **ours | change, **UPGRADE)[0] == 403
    assert server.ask(SOCKET, Cookie=ours["Cookie"], **UPGRADE)[0] == 403
    assert server.ask("/uploads/a?key=a&name=a&number=0", "POST", bytes(50_000_001), **ours)[0] == 413


def test_a_port_in_use_and_a_file_for_a_folder_are_refused(server, tmp_path):
    assert "Choose another --port" in refusal("app", tmp_path, "--port", urlsplit(server.address).port, "--no-browser")
    (tmp_path / "file").touch()
    assert "cannot be used as a folder" in refusal("app", tmp_path / "file", "--no-browser")


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_a_fight_is_built_tuned_and_played_by_clicking(browser, server, system):
    file, name = server.folder / f"my-{system}.toml", "<img src=x onerror=alert(1)>"
    with visit(browser, server) as page:
        press(page, catalogue.system(system).title)
        page.locator(".segments [aria-pressed=true]", has_text=catalogue.system(system).title).wait_for()
        fill(page, "Name of a new fight", f"My {system}")
        press(page, "Start from nothing")
        assert "Add the characters first." in page.locator("aside").inner_text()
        press(page, "+ A new character")
        fill(page, "Name", name)
        page.get_by_label("Add: Weapons").select_option(index=1)
        page.locator(".sheet .item").first.wait_for()
        page.locator(".derived").wait_for()
        press(page, "Choose the foes")
        page.locator(".cards .card").first.click()
        press(page, "Done")
        x, y = middle(page.get_by_label("Map", exact=True))
        drag(page, middle(page.locator(".token.side1 .halo")), (x + 60, y - 40))
        page.get_by_role("button", name="Back into ranks").wait_for()
        page.locator("aside[data-state=final]").wait_for()

        scenario = load(file)
        assert (scenario.fighters[0].name, bool(scenario.fighters[1].spec.at)) == (name, True)
        printed = rixe("run", file, "-n", 20_000, "--seed", 1).out.splitlines()
        shown = page.locator("aside .headline, aside li").all_text_contents()
        assert len(shown) >= 5
        assert set(shown) <= set(printed)

        press(page, "Tune")
        press(page, "Make the report")
        page.frame_locator("iframe").locator("[data-go=play]").first.wait_for()

        press(page, "Table")
        press(page, "Start the fight")
        page.locator(".tracker").wait_for()
        while not page.get_by_role("heading", name="The fight is over").count():
            choice = page.locator(".choices button").first.element_handle()
            choice.click()
            choice.wait_for_element_state("hidden")
        page.reload()
        press(page, "Review it")
        page.get_by_role("link", name="Open the whole page").wait_for()
        assert page.locator(".app img").count() == 0


def test_on_a_tablet_in_french_with_real_dice(browser, server):
    with visit(browser, server, "&lang=fr", viewport=TABLET, has_touch=True) as page:
        page.get_by_role("button", name="Duel").first.tap()
        for screen in ("Groupe", "Combat", "Régler", "Table"):
            page.get_by_role("button", name=screen, exact=True).tap()
            page.locator("nav [aria-current]", has_text=screen).wait_for()
            assert page.evaluate("document.documentElement.scrollWidth") <= TABLET["width"]
        page.get_by_role("checkbox").first.tap()
        page.get_by_role("button", name="Commencer le combat").tap()
        page.locator(".tracker").wait_for()
        while not page.locator(".face, .dice").count():
            choice = page.locator(".choices button").first.element_handle()
            choice.tap()
            choice.wait_for_element_state("hidden")
        assert page.locator(".asked .large").first.bounding_box()["height"] >= 44
        page.get_by_role("button", name="Laisser rixe lancer").tap()
        page.locator("#undo:enabled").tap()
        page.locator("#redo:enabled").wait_for()


def test_typing_outlives_redraws_and_two_tabs_follow_each_other(browser, server):
    file = server.folder / "shared.toml"
    file.write_bytes(shipped.encounters()["bridge-ambush"].read_bytes())
    with visit(browser, server, "&fight=shared.toml&screen=party") as page:
        other = page.context.new_page()
        other.goto(page.url.replace("party", "fight"))
        page.get_by_label("Name", exact=True).first.press_sequentially("Sir ")
        other.get_by_role("button", name="Bandit 1").press("ArrowUp")
        page.locator("#undo:enabled").wait_for()
        page.keyboard.press("Enter")
        other.get_by_role("button", name="Sir Aldric").first.wait_for()
        assert page.evaluate("document.activeElement.ariaLabel") == "Name"
        sheet = {"name": "heroes.csv", "mimeType": "text/csv", "buffer": b"name,COR\nIlse,8"}
        page.locator("input[type=file]").set_input_files(sheet)
        other.get_by_role("button", name="Ilse").first.wait_for()
        page.keyboard.press("Control+z")
        other.get_by_role("button", name="Ilse").first.wait_for(state="detached")
    party = load(file).fighters
    assert ([one.name for one in party[:4]], party[3].spec.at) == (
        ["Sir Aldric", "Maëlle", "Brother Osk", "Bandit 1"],
        [10, -1],
    )
