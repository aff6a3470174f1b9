"""The pages on the plain HTTP port, which help a device to trust the café's certificate."""

import htpy as h
import segno
from markupsafe import Markup
from starlette.responses import Response
from starlette.routing import Route

from companion.words import _
from hardware.cafe.server import authority
from ui.web import guards, layout, trust_steps
from ui.web.directions import Directions
from ui.web.https import Https
from ui.web.pages import sign_in
from ui.web.request import PageRequest
from ui.web.routing import get, redirect

CERTIFICATE = "/tableside.crt"


def trust_page(request: PageRequest) -> Response:
    directions = _https(request).directions()
    ways = [directions.to_page(), directions.to_page(request.server_address)]
    device = request.query("device")
    if device not in trust_steps.DEVICES:
        device = trust_steps.guess(request.http.headers.get("user-agent", ""))
    tabs = h.div(".tabs")[
        (
            h.a(href=f"/?device={each}", aria_current=each == device and "true")[_(label)]
            for each, label in trust_steps.DEVICES.items()
        )
    ]
    why = _(
        "Do this once, so that nobody on the network can read the password or guests’ names. "
        "The certificate vouches for this café, and for no other site."
    )
    check = _(
        "Anyone on the network could forge this page. So compare the fingerprint that the device "
        "shows with the one on the table that serves the café, under Settings on a phone that is "
        "signed in, or from the installer. If they differ, remove the certificate."
    )
    onward = h.div("#onward.stack")[
        h.a(".button.primary", href=ways[0])[_("Open the staff’s page")],
        h.a(".button", href=ways[1])[_("If that is not found, open it by address")],
    ]
    title = _("Trust this café")
    content = [
        layout.panel(
            title,
            h.p[why],
            # Not marked as a download, since an iPhone would then only save it.
            h.a(".button.primary", href=CERTIFICATE)[_("Download the certificate")],
        ),
        tabs,
        trust_steps.pictures(device, directions, _file_name(directions)),
        layout.panel(_("Check the fingerprint"), h.p[check], _fingerprint(directions)),
        onward,
        layout.language_links("/"),
        h.script(type="module", src="/static/public/onward.js"),
    ]
    page = layout.plain_page(title, content)
    page.headers["Content-Security-Policy"] = guards.policy(*ways)
    return page


def certificate(request: PageRequest) -> Response:
    https = _https(request)
    saved_as = layout.saved_as(_file_name(https.directions()))
    return Response(authority.pem(https.certificate()), 200, saved_as, "application/x-x509-ca-cert")


def panel(request: PageRequest) -> h.Node:
    """The Settings panel for adding a phone. It comes over HTTPS, so it cannot be forged."""
    if not request.site.https:
        return None
    directions = request.site.https.directions()
    reached = request.server_address  # which is loopback, on the café's own machine
    host = reached if reached in directions.addresses else directions.addresses[0]
    address = directions.to_trust(host)
    code = segno.make_qr(address).svg_inline(omitsize=True, light="#fff", svgclass="qr")
    return layout.folded(
        _("Add a phone or laptop"),
        layout.hint(_("Scan this with it, or open {address}").format(address=address)),
        h.div(role="img", aria_label=address)[Markup(code)],
        layout.hint(_("The SHA-256 fingerprint of the café’s certificate is:")),
        _fingerprint(directions),
    )


def _moved(request: PageRequest) -> Response:
    """Refuse a form or a scrape. If redirected, its sender would keep using plain HTTP."""
    address = _https(request).directions().to_page()
    return layout.refusal(403, _("The staff’s page is at {address}").format(address=address))


def _https(request: PageRequest) -> Https:
    assert request.site.https, "without HTTPS these routes are not served"
    return request.site.https


def _file_name(directions: Directions) -> str:
    return directions.name.replace(".local", ".crt")


def _fingerprint(directions: Directions) -> h.Element:
    pairs = directions.fingerprint.split()
    return h.pre(".fingerprint")["\n".join(" ".join(pairs[n : n + 8]) for n in range(0, 32, 8))]


ROUTES = [
    get("/", trust_page, public=True),
    get(CERTIFICATE, certificate, public=True),
    # Like any request, it can say what the device's clock reads.
    get("/hello", lambda _request: Response(status_code=204), public=True),
    get("/language/{code}", sign_in.choose_language, public=True),
    get("/metrics", _moved, public=True),
    get("/{bookmark:path}", lambda _request: redirect("/"), public=True),
    Route("/{form:path}", lambda http: _moved(PageRequest(http)), methods=["POST"]),
]
