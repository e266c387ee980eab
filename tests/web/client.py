"""Browse the application as a user without JavaScript would, on Flask's test client."""

from werkzeug.datastructures import MultiDict

from tests.html_pages import parse_page


class Page:
    """Holds a page as it was received, after any redirects."""

    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.path = response.request.path
        self.html = parse_page(response.text)
        self.text = _plain_text(self.html.main or self.html)

    def texts(self, selector):
        return [_plain_text(one) for one in self.html.select(selector)]

    def link(self, text):
        return next(one["href"] for one in self.html.select("a") if text in _plain_text(one))

    @property
    def notices(self):
        return self.texts("#notices .notice p")

    @property
    def faults(self):
        """Return the error messages by field. Those of the whole form are under None."""
        by_field = {one["id"].removesuffix("-fault"): _plain_text(one) for one in self.html.select(".fault[id]")}
        of_whole_form = self.texts("form .notice.bad")
        return by_field | ({None: " ".join(of_whole_form)} if of_whole_form else {})

    def form(self, button, **typed):
        """Return the URL and the data that a button would post. A value of None is left out, like an unchecked box."""
        pressed = next(one for one in self.html.select("button") if _plain_text(one) == button)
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


class WebClient:
    """Acts as one browser, with its own cookies."""

    def __init__(self, app):
        self.app = app
        self.client = app.test_client()

    def get(self, path, status=200, **options):
        page = Page(self.client.get(path, follow_redirects=True, **options))
        assert page.status == status, page.text
        return page

    def get_when_ready(self, path):
        """Get a page, after waiting for any background job that it needs."""
        page = self.get(path)
        while waiting := page.html.select_one("[data-job]"):
            assert self.app.extensions["hmb"].jobs.find(waiting["data-job"].rpartition("/")[2]).wait(120)
            page = self.get(page.response.request.full_path)
        return page

    def press(self, page, button, status=200, **typed):
        """Fill in a form and press its button. `page` is a `Page` or a path. A file is (BytesIO, its name)."""
        page = self.get(page) if isinstance(page, str) else page
        action, data = page.form(button, **typed)
        headers = {"Referer": page.response.request.url, "Origin": "http://localhost"}
        result = Page(self.client.post(action, data=data, headers=headers, follow_redirects=True))
        assert status in (result.status, None), result.text
        return result


def _plain_text(element):
    return " ".join(element.get_text(" ").split())
