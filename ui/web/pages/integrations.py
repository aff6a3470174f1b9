"""What another phone, Prometheus and Home Assistant need in order to reach the café."""

import json

import htpy as h
from prometheus_client.exposition import choose_encoder
from starlette.responses import PlainTextResponse, Response

from companion.words import _
from hardware.cafe.protocol import topics
from hardware.cafe.server import authority
from ui.web import layout, metrics
from ui.web.access import same
from ui.web.pages import trust
from ui.web.request import PageRequest, Refusal
from ui.web.routing import download, get, post, redirect

SCRAPE_CONFIG = """\
scrape_configs:
  - job_name: tableside
    scheme: {scheme}
    authorization:
      credentials: "{token}"
    static_configs:
      - targets: [{target}]"""
SCRAPE_TLS = """
    tls_config:
      ca_file: {file}
      server_name: {name}"""
BRIDGE = f"""\
connection tableside
address {{host}}:{{account.port}}
remote_username {{account.username}}
remote_password {{account.password}}
bridge_cafile /share/{{file}}
topic {topics.DISCOVERY}/device/# in
topic {topics.ROOT}/public/# in"""
PAGE_FILE, BROKER_FILE, PEM = "tableside.crt", "tableside-cafe.pem", "application/x-pem-file"


def panels(request: PageRequest) -> h.Node:
    return [trust.panel(request), _prometheus(request), _home_assistant(request)]


def scrape(request: PageRequest) -> Response:
    scheme, _space, token = request.http.headers.get("authorization", "").partition(" ")
    has_token = scheme.lower() == "bearer" and same(token, request.access.metrics_token)
    if not (has_token or request.is_signed_in):
        cause = _("Metrics need the bearer token that is shown under Settings.")
        return PlainTextResponse(cause, 401, {"WWW-Authenticate": "Bearer"})
    encode, content_type = choose_encoder(request.http.headers.get("accept", ""))
    return Response(encode(metrics.registry(request.cafe)), headers={"Content-Type": content_type})


def renew_token(request: PageRequest) -> Response:
    request.access.renew_metrics_token()
    return redirect("/settings?done=token")


def page_certificate(request: PageRequest) -> Response:
    if not (https := request.site.https):
        raise Refusal(404, _("There is no such page."))
    return Response(authority.pem(https.certificate()), 200, layout.saved_as(PAGE_FILE), PEM)


def broker_certificate(request: PageRequest) -> Response:
    if not (account := request.cafe.home_assistant):
        raise Refusal(404, _("There is no such page."))
    return Response(account.certificate, 200, layout.saved_as(BROKER_FILE), PEM)


def _prometheus(request: PageRequest) -> h.Element:
    token, url = request.access.metrics_token, request.http.url
    config = SCRAPE_CONFIG.format(scheme=url.scheme, token=token, target=json.dumps(url.netloc))
    certificate: h.Node = None
    if https := request.site.https:
        hint = layout.hint(_("Put the certificate in the same folder."))
        certificate = [hint, _download_key("/settings/certificate")]
        directions = https.directions()
        # Prometheus often cannot look up a .local name, so it only checks the certificate by it.
        target = directions.to_page(request.server_address).removeprefix("https://")
        config = SCRAPE_CONFIG.format(scheme="https", token=token, target=json.dumps(target))
        config += SCRAPE_TLS.format(file=PAGE_FILE, name=directions.name)
    renew = layout.asking_key(_("Make a new token"), _("The present token will stop working."))
    return layout.folded(
        "Prometheus",
        layout.hint(_("Add this to prometheus.yml:")),
        h.pre[config],
        certificate,
        request.form("/settings/token", renew),
    )


def _home_assistant(request: PageRequest) -> h.Node:
    if not (account := request.cafe.home_assistant):
        return None
    # The name outlasts a change of address, and the address needs no mDNS.
    names = [host for host in account.hosts if host.endswith(".local")]
    facts = [
        *((_("Broker"), name) for name in names),
        (_("Or by address") if names else _("Broker"), request.server_address),
        (_("Port"), str(account.port)),
        (_("User name"), account.username),
        (_("Password"), account.password),
    ]
    bridge = BRIDGE.format(host=request.server_address, account=account, file=BROKER_FILE)
    one_broker = _(
        "Home Assistant allows only one broker. If it has a Mosquitto already, give that the "
        "certificate and these lines, and it will pass the café’s tables on:"
    )
    return layout.folded(
        "Home Assistant",
        layout.hint(_("Add its MQTT integration, with this certificate as its custom CA.")),
        h.ul(".list")[(h.li[h.span[label], h.code[value]] for label, value in facts)],
        _download_key("/certificate"),
        layout.hint(one_broker),
        h.pre[bridge],
    )


def _download_key(path: str) -> h.Element:
    return h.div[h.a(".button", href=path, download=True)[_("Download the certificate")]]


ROUTES = [
    get("/metrics", scrape, public=True),
    post("/settings/token", renew_token),
    download("/settings/certificate", page_certificate),
    download("/certificate", broker_certificate),
]
