"""Serve a build of the web edition as a static host would, and visit it in Chromium with a profile that lasts."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from tests.browsers import CHROMIUM, DESKTOP

SUB_PATH = "/some/where/"
PATIENCE_MS = 90_000
# Makes Chromium act like a browser that cannot write to a user's file.
NO_FILE_PICKERS = "delete window.showSaveFilePicker; delete window.showOpenFilePicker"


class Host(ThreadingHTTPServer):
    """Serves `folder` under a sub-path, on loopback. While it is not `online`, it drops every connection."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.online, self.served = Path(folder), True, []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = self.origin + SUB_PATH

    def handle_error(self, request, client_address):
        """Say nothing when a browser hangs up, as a killed one does."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.server.online:
            return
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.directory, self.path = str(self.server.folder), self.path.removeprefix(SUB_PATH[:-1])
        self.server.served.append(self.path[1:] or "index.html")
        del self.headers["If-Modified-Since"]  # two builds may be made within one second
        super().do_GET()

    def log_message(self, *arguments):
        pass


@contextmanager
def static_host(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class Visit:
    """Holds one run of the browser. `page` is the edition's own page, and `frame` has hmb's pages."""

    def __init__(self, playwright, profile, host, script="", viewport=DESKTOP, **options):
        self.profile, self.host, self.errors, self.asked = profile, host, [], []
        self.browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=["--disable-background-networking"], viewport=viewport, **options
        )
        self.browser.set_default_timeout(PATIENCE_MS)
        self.browser.add_init_script(script)
        self.browser.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.browser.on("request", lambda request: self.asked.append(request.url))
        self.browser.on("dialog", lambda dialog: dialog.accept())
        self.page = self.browser.pages[0]

    @property
    def frame(self):
        return self.page.frame("hmb")

    def open(self, address=""):
        self.page.goto(self.host.address + (address and f"#{address}"))
        return self.wait_until_started()

    def wait_until_started(self):
        self.page.locator("#cover[hidden], #failed:not([hidden]), #unsupported:not([hidden])").wait_for(
            state="attached"
        )
        assert self.page.is_hidden("#cover"), self.page.inner_text("#cover")
        return self

    def go(self, address):
        """Open one of hmb's pages in the frame."""
        self.frame.goto(f"{self.host.address}app/{address}")

    @contextmanager
    def new_page(self):
        """Wait for a new page in the frame. A navigation would not do, since a form first changes the history."""
        self.frame.evaluate("document.documentElement.dataset.left = ''")
        yield
        self.frame.locator("html:not([data-left])").wait_for()
        self.frame.wait_for_load_state()

    def press(self, label, kind=":is(a, button)"):
        """Press a link or a button of hmb's, and wait for the page that it leads to."""
        with self.new_page():
            self.frame.locator(f"{kind}:visible").filter(has_text=label).first.click()

    def answer(self, label):
        """Press a button of the edition's own page."""
        self.page.get_by_role("button", name=label).last.click()

    def bar_says(self, text):
        self.page.locator("#bar").get_by_text(text).first.wait_for()

    def start_season(self, season="nba 1950", team="MNL"):
        self.press("Replay a season")
        self.frame.select_option("[name=season]", season)
        self.press("Preview")
        self.frame.check(f"[name=follow][value={team}]")
        self.press("Start playing")

    def rolls(self):
        """Return the rolls that the game's page shows as saved."""
        return self.frame.evaluate("hmb.liveGame.rolls()")

    def roll(self):
        """Press Roll, and wait until the page confirms it."""
        count = len(self.rolls())
        self.frame.click("#roll")
        self.frame.wait_for_function("count => hmb.liveGame.rolls().length > count", arg=count)

    def show_file_dialog(self):
        self.answer("Your file")
        self.page.locator("#file-dialog[open]").wait_for()

    def download_copy(self, path):
        self.show_file_dialog()
        with self.page.expect_download() as download:
            self.answer("Download a copy")
        download.value.save_as(path)
        return path

    def open_file(self, path):
        """Open a file, in a browser with no file pickers."""
        self.show_file_dialog()
        with self.page.expect_file_chooser() as chooser:
            self.answer("Open my file")
        chooser.value.set_files(path)

    def kill(self):
        """End every process of the browser at once, as a crash would."""
        for process in psutil.process_iter(["cmdline"]):
            if f"--user-data-dir={self.profile}" in " ".join(process.info["cmdline"] or ()):
                with suppress(psutil.Error):
                    for one in (process, *process.children(recursive=True)):
                        one.kill()
        self.close()

    def close(self):
        with suppress(Exception):  # it has been closed or killed already
            self.browser.close()
