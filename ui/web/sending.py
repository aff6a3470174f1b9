"""A form for large files. `sending.js` sends them one by one, and shows how far it has come."""

import htpy as h
from starlette.responses import Response

from companion.formats.files import MEGABYTE
from companion.words import _
from ui.web import layout
from ui.web.request import PageRequest
from ui.web.routing import redirect


def form(
    request: PageRequest, action: str, label: str, megabytes: int, *, several: bool = False
) -> h.Element:
    """Of a file that it cannot send, the page sends the name, as `too_big` or `unreadable`."""
    sending = _("Uploading {n} of {count}: {name}") if several else _("Uploading {name}")
    progress = h.div("#sending.stack", hidden=True)[
        h.progress(aria_label=label),
        h.p(
            role="status",
            data_sending=sending,
            data_checking=not several and _("Checking {name}…"),
            data_waiting=_("The server is not answering. Trying again…"),
        ),
        h.div[h.button(type="button")[_("Stop")]],
    ]
    return request.form(
        action,
        layout.field(label, "file", "file", multiple=several),
        progress,
        h.noscript[layout.key(_("Add"))],
        enctype="multipart/form-data",
        data_one_by_one=megabytes * MEGABYTE,
    )


def answer(request: PageRequest, page: str) -> Response:
    """The script needs no page after each file. A browser without it is sent back to `page`."""
    return Response(status_code=204) if request.text("one_by_one") else redirect(page)
