"""Firefox, or WebKit if COURSE_TEST_BROWSER says so. Both come from the system's packages."""

import os
import shutil
import socket
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from course_lib import datasets

ONLY_THIS_SERVER = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"
NOTE_ERRORS = b"""<script>
const note = (fault) => { sessionStorage.faults = (sessionStorage.faults ?? "") + fault + "\\n" };
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.blockedURI));
</script>"""
DATA_FROM_HERE = b"""{
const { open } = XMLHttpRequest.prototype;
XMLHttpRequest.prototype.open = function (method, address, later) {
  open.call(this, method, "/data/" + address.split("/").at(-1), later);
};
}"""
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # With no names and no proxy, whatever is left cannot leave this computer.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


class SiteWithData(SimpleHTTPRequestHandler):
    """These drivers cannot watch or redirect requests, so the server adds scripts that do."""

    def do_GET(self):
        file = Path(self.translate_path(self.path))
        if self.path.startswith("/data/"):
            (known,) = (f for f in datasets.EX8_FILES.values() if f.name.endswith(file.name))
            body = datasets.fetch(known).read_bytes()
        elif file.name == "worker.js":
            body = DATA_FROM_HERE + file.read_bytes()
        elif file.suffix == ".html":
            body = file.read_bytes().replace(b"<head>", b"<head>" + NOTE_ERRORS, 1)
        else:
            return super().do_GET()
        self.send_response(200)
        charset = "; charset=utf-8" if file.suffix == ".html" else ""
        self.send_header("Content-Type", self.guess_type(file) + charset)
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self):
        self.send_header("Content-Security-Policy", ONLY_THIS_SERVER)
        super().end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def address(site):
    for file in datasets.EX8_FILES.values():
        datasets.fetch(file)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SiteWithData, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def firefox(home):
    """Firefox has Marionette built in, so it needs no driver."""
    from marionette_driver.marionette import Marionette

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "install Firefox"
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(home)}
    driver = Marionette(
        bin=os.path.realpath(program),
        port=port,
        headless=True,
        prefs=QUIET_FIREFOX | downloads,
        gecko_log=str(home / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.get = driver.navigate
        # As in WebDriver, a script runs among the page's own.
        driver.evaluate = lambda script, *values: driver.execute_script(
            script, values, sandbox=None
        )
        yield driver
    finally:
        driver.cleanup()


@contextmanager
def webkit(home):
    from selenium import webdriver

    program = shutil.which("WebKitWebDriver")
    assert program, "install webkit2gtk-driver"
    (home / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{home}"\n')
    settings = {"XDG_CONFIG_HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    # Given the driver's path, Selenium downloads nothing.
    service = webdriver.WebKitGTKService(program, env=os.environ | settings)
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.evaluate = driver.execute_script
        yield driver


@pytest.fixture
def driver(tmp_path):
    """Its downloads go to `tmp_path`."""
    start = {"firefox": firefox, "webkit": webkit}[os.environ.get("COURSE_TEST_BROWSER", "firefox")]
    with start(tmp_path) as driver:
        driver.set_window_rect(width=1200, height=900)
        yield driver
