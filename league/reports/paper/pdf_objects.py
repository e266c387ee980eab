"""WeasyPrint's last step, in which what it drew becomes stamps and the real pages take the place of its own."""

import re
from collections.abc import Sequence
from typing import Any

from league.reports.paper.pdf import POINTS, Area

_DRAWN_GROUP = re.compile(rb"/(\w+) Do")


def finish(blanks: int, words: Sequence[Area], contents: Sequence[bytes], _: object, pdf: Any) -> None:
    """The first pages, the `blanks`, become stamps B0, B1 and on. The rest hold the words, which become W0 and on.

    Each word was styled a little transparent, so that it is drawn as an object of its own. A stamp's origin is its top
    left corner. `contents` are the real pages, compressed.
    """
    from pydyf import Array, Dictionary, Stream

    def referred_to(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    pages, stamps = [referred_to(reference) for reference in pdf.page_references], Dictionary()
    for number, page in enumerate(pages[:blanks]):
        drawn, box = referred_to(page["Contents"]), page["MediaBox"]
        drawn.extra |= {"Type": "/XObject", "Subtype": "/Form", "Resources": page["Resources"]}
        drawn.extra |= {"BBox": box, "Matrix": Array([1, 0, 0, 1, 0, -box[3]])}
        stamps[f"B{number}"] = drawn.reference
    groups = []
    for page in pages[blanks:]:
        drawn, known = referred_to(page["Contents"]), referred_to(page["Resources"])["XObject"]
        drawn.compress = False
        groups += [referred_to(known[name.decode()]) for name in _DRAWN_GROUP.findall(drawn.data)]
        drawn.stream.clear()
    for number, (group, (left, top, width, height)) in enumerate(zip(groups, words, strict=True)):
        del group.extra["Group"]
        # It is drawn in pixels, downwards. Ink may reach a little past a word's box.
        edges = (left - height, top - height, left + width + height, top + 2 * height)
        group.extra["BBox"] = Array([edge / POINTS for edge in edges])
        group.extra["Matrix"] = Array([POINTS, 0, 0, -POINTS, -left, top])
        stamps[f"W{number}"] = group.reference

    pdf.add_object(resources := Dictionary({"XObject": stamps}))
    frame = {"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": pages[0]["MediaBox"]}
    for page in pages:
        page.clear()
    pdf.pages.update({"Kids": Array(), "Count": 0})
    for content in contents:
        pdf.add_object(stream := Stream([content], {"Filter": "/FlateDecode"}))
        pdf.add_page(Dictionary({**frame, "Resources": resources.reference, "Contents": stream.reference}))
