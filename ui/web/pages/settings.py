"""The settings that tables share, and those of the page itself."""

from functools import partial

import htpy as h
from starlette.responses import Response

from companion.cafe.protocol.messages import Topic
from companion.words import _
from ui import languages
from ui.web import common_settings, layout, uptake
from ui.web.pages import integrations, records, sign_in
from ui.web.request import PageRequest
from ui.web.routing import get, post, redirect


def settings_page(request: PageRequest) -> Response:
    fields = common_settings.fields(request.cafe.settings())
    common = layout.panel(
        _("Common settings"),
        uptake.summary(request.cafe, Topic.SETTINGS),
        layout.hint(_("A change waits for the game in play, and never touches a table’s wiring.")),
        request.form("/settings", fields, layout.key(_("Send to all tables")), autocomplete="off"),
    )
    device = layout.panel(
        _("This device"),
        layout.language_links("/settings"),
        request.form("/sign-out", layout.key(_("Sign out"), ""), data_reload=True),
    )
    others = [
        device,
        records.panel(request),
        sign_in.password_panel(request),
        integrations.panels(request),
    ]
    return request.page(
        "/settings",
        h.div(".columns")[h.div(".stack")[common], h.div(".stack")[others]],
        done={
            "sent": _(uptake.SENT),
            "password": _("The password has been changed."),
            "restored": _(
                "The records have been restored. The tables will send their results again."
            ),
            "token": _("Prometheus needs the new token."),
        },
    )


def publish(request: PageRequest) -> Response:
    request.cafe.change_settings(partial(common_settings.changed, request.fields), languages.NAMES)
    return redirect("/settings?done=sent")


ROUTES = [get("/settings", settings_page), post("/settings", publish)]
