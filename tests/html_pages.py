"""Parse a page for tests that read its words."""

from bs4 import BeautifulSoup


def parse_page(html):
    """Parse a page without the letters on its teams' badges, which are pictures to a reader."""
    page = BeautifulSoup(html, "html.parser")
    for letters in page.select(".team-badge text"):
        letters.decompose()
    return page
