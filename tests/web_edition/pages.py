"""Use hmb's pages in a visit to the web edition, and fetch their reports."""

from league.actions.queries import reporting
from league.actions.support.access import local_access

# Does what a report's page does, without drawing it: starts the job, waits for it, and fetches its file.
_FETCH_REPORT = """async (address) => {
    const get = (url) => fetch(url, { signal: AbortSignal.timeout(120_000) });
    const page = await get(address), key = new URL(page.url).searchParams.get("job");
    if (!key) throw new Error(`${address} answered ${page.status}, and began no job`);
    const [home, league] = address.match(/^(.*)(\\/c\\/.*)\\/share/).slice(1), deadline = Date.now() + 120_000;
    while (!(await (await get(`${home}/jobs/${key}`)).json()).finished && Date.now() < deadline);
    return (await get(`${home}${league}/files/${key}`)).text();
}"""


def report_there(visit, league, what, file_format="json", **filters):
    query = "".join(f"&{name}={value}" for name, value in filters.items())
    address = f"{visit.host.address}app/c/{league}/share/{what}?format={file_format}{query}"
    return visit.frame.evaluate(_FETCH_REPORT, address)


def report_here(database, league, what, file_format="json", **filters):
    request = reporting.ReportRequest(competition=league, what=what, format=file_format, **filters)
    return reporting.file(local_access(database), request).text


def send(visit, address, button, **typed):
    """Open a page, if `address` names one; fill in its form, and press a button. A field is given by its name."""
    if address:
        visit.go(address)
    visit.frame.evaluate("document.querySelectorAll('details.fold').forEach((one) => { one.open = true })")
    for name, value in typed.items():
        field = visit.frame.locator(f"[name='{name}']").first
        match field.evaluate("(one) => one.type"):
            case "file":
                field.set_input_files(value)
            case "radio" | "checkbox":
                visit.frame.check(f"[name='{name}'][value='{value}']")
            case "select-one":
                field.select_option(value)
            case _:
                field.fill(value)
    visit.press(button, "button")
    assert visit.frame.locator(".fault, .notice.bad").all_inner_texts() == []


def open_file(visit, path):
    with visit.new_page():
        visit.open_file(path)
