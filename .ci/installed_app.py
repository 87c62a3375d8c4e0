"""Fail unless the installed `rixe app` serves its first screen, its style and its script."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

command = [Path(sys.executable).with_name("rixe"), "app", "fights", "--no-browser", "--lang", "en"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        address, browser = server.stdout.readline().strip(), build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        page = browser.open(address, timeout=120).read().decode()
        script = browser.open(urljoin(address, re.search(r"/_nicegui/[^\"']*view\.js", page)[0])).read().decode()
    finally:
        server.terminate()
if not ("Ambush at the bridge" in page and ".line-up" in page and "export default" in script):
    sys.exit("the installed app is incomplete")
