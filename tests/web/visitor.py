"""A user with a browser that runs no scripts, on Flask's test client."""

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict


class Seen:
    """A page, after any redirects."""

    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.path = response.request.path
        self.html = BeautifulSoup(response.text, "html.parser")
        self.text = _words(self.html.main or self.html)

    def texts(self, selector):
        return [_words(one) for one in self.html.select(selector)]

    def link(self, text):
        return next(one["href"] for one in self.html.select("a") if text in _words(one))

    @property
    def notices(self):
        return self.texts("#notices .notice p")

    @property
    def faults(self):
        """By field; those of a whole form are under None."""
        by_field = {one["id"].removesuffix("-fault"): _words(one) for one in self.html.select(".fault[id]")}
        return by_field | dict.fromkeys([None] * len(whole := self.texts("form .notice.bad")), " ".join(whole))

    def form(self, button, **typed):
        """Where pressing a button would post, and what. A typed value of None is left out, as an unticked box is."""
        pressed = next(one for one in self.html.select("button") if _words(one) == button)
        form = self.html.find(id=pressed["form"]) if pressed.get("form") else pressed.find_parent("form")
        data = MultiDict([(pressed["name"], pressed.get("value", ""))] if pressed.get("name") else [])
        for field in form.select("input[name]:not([type=file]), textarea[name], select[name]"):
            if field.name == "select":
                chosen = field.select_one("option[selected]") or field.option
                data.add(field["name"], chosen.get("value", chosen.text))
            elif field.name == "textarea":
                data.add(field["name"], field.text.removeprefix("\r\n"))
            elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
                data.add(field["name"], field.get("value", ""))
        for name, value in typed.items():
            data.setlist(name, value if isinstance(value, list) else [] if value is None else [value])
        return pressed.get("formaction") or form.get("action") or self.response.request.full_path.rstrip("?"), data


class Visitor:
    def __init__(self, app):
        self.app = app
        self.client = app.test_client()

    def get(self, path, status=200, **options):
        seen = Seen(self.client.get(path, follow_redirects=True, **options))
        assert seen.status == status, seen.text
        return seen

    def finished(self, path):
        """A page, once any long work that it waits for is done."""
        seen = self.get(path)
        while waiting := seen.html.select_one("[data-job]"):
            assert self.app.extensions["hmb"].jobs.find(waiting["data-job"].rpartition("/")[2]).wait(120)
            seen = self.get(seen.response.request.full_path)
        return seen

    def press(self, page, button, status=200, **typed):
        """Fill in a form of a page, seen earlier or given by its path. A file is (BytesIO, its name)."""
        page = self.get(page) if isinstance(page, str) else page
        action, data = page.form(button, **typed)
        headers = {"Referer": page.response.request.url, "Origin": "http://localhost"}
        seen = Seen(self.client.post(action, data=data, headers=headers, follow_redirects=True))
        assert status in (seen.status, None), seen.text
        return seen


def _words(element):
    return " ".join(element.get_text(" ").split())
