"""Check that a file which crashes its reader does not harm the server."""

import io
import re

from tests.importing.hard_files import TEAMS, UNREADABLE, ods


def test_a_workbook_that_needs_gigabytes_is_refused_at_its_field_and_the_next_is_read(web):
    def preview(make):
        return web.press("/new/league", "Preview", teams_file=(io.BytesIO(make()), "teams.ods"))

    refused = preview(UNREADABLE["ods, one cell repeated everywhere"])
    # Which limit it reaches first depends on how fast the machine hands out memory.
    assert re.match(
        r"teams\.ods (needs more than 420 MB of memory|takes too long) to read;", refused.faults["teams_file"]
    )
    read = preview(lambda: ods(TEAMS))
    assert not read.faults and "Voles" in read.text
