"""Signing in and out, setting the password, and choosing a language."""

import math
from collections.abc import Callable

import htpy as h
from starlette.responses import Response

from companion.errors import TablesideError
from companion.words import _, ngettext
from ui import languages
from ui.web import access, language, layout
from ui.web.limits import TooManyTries
from ui.web.request import PageRequest, Refusal
from ui.web.routing import get, post, redirect

YEAR = 365 * 24 * 3600


def sign_in_page(request: PageRequest, problem: h.Node = None) -> Response:
    if not request.access.has_password:
        return redirect("/password")
    form = h.form(".stack", method="post", action="/sign-in")[
        layout.field(
            _("Password"), "password", "password", autocomplete="current-password", autofocus=True
        ),
        h.button(".primary")[_("Sign in")],
    ]
    forgotten = h.a(".button", href="/password")[_("Forgot the password?")]
    panel = layout.panel(_("Staff only"), problem, form, forgotten)
    return layout.plain_page(_("Sign in"), [panel, layout.language_links("/sign-in")])


def password_page(request: PageRequest, problem: h.Node = None) -> Response:
    title = _("Set a new password") if request.access.has_password else _("Set the password")
    how = [
        layout.hint(
            _(
                "The table that serves the café shows the one-time code. "
                "There, touch Staff, Café, and Serving the café."
            )
        ),
        layout.hint(_("On a server with no screen, run:")),
        h.pre["tableside cafe password"],
    ]
    form = h.form(".stack", method="post", action="/password")[
        layout.field(
            _("One-time code"),
            "code",
            value=request.text("code"),
            autocomplete="one-time-code",
            autocapitalize="characters",
            spellcheck="false",
        ),
        _new_password_fields(),
        h.button(".primary")[title],
    ]
    panel = layout.panel(title, problem, how, form)
    return layout.plain_page(title, [panel, layout.language_links("/password")])


def password_panel(request: PageRequest) -> h.Element:
    change = request.form(
        "/settings/password",
        layout.field(_("Present password"), "old", "password", autocomplete="current-password"),
        _new_password_fields(),
        layout.key(_("Change the password"), ""),
    )
    exposed = (
        request.access.password_is_exposed
        and h.p(".warning")[
            _("An earlier version sent this password over the network unprotected. Change it.")
        ]
    )
    hint = layout.hint(_("A change signs every other device out."))
    return layout.panel(_("Password"), exposed, hint, change)


def change_password_page(request: PageRequest) -> Response:
    later = h.div[h.a(".button", href="/")[_("Later")]]
    return request.page("/settings", h.div(".columns")[password_panel(request)], later)


def sign_in(request: PageRequest) -> Response:
    def attempt() -> None:
        password = request.text("password")
        _try(request, lambda: request.access.is_password(password), _("That is not the password."))

    onward = "/settings/password" if request.access.password_is_exposed else "/"
    return _enter(request, attempt, sign_in_page, onward)


def set_password(request: PageRequest) -> Response:
    def attempt() -> None:
        code, password = request.text("code"), _new_password(request)
        wrong = _("That code is wrong, used or more than an hour old.")
        door = request.access
        # Sent twice, the form finds its code used up, and its password in force.
        _try(request, lambda: door.redeem(code, password) or door.is_password(password), wrong)

    return _enter(request, attempt, password_page)


def change_password(request: PageRequest) -> Response:
    password = _new_password(request)
    _try(
        request,
        lambda: request.access.is_password(request.text("old")),
        _("That is not the password."),
    )
    request.access.set_password(password)
    return _with_session(request, redirect("/settings?done=password"))


def sign_out(request: PageRequest) -> Response:
    request.access.sign_out(request.session)
    response = redirect("/sign-in")
    response.delete_cookie(request.site.session_cookie, secure=_is_secure(request))
    return response


def choose_language(request: PageRequest) -> Response:
    back = request.query("back")
    response = redirect(back if back in ("/sign-in", "/password", "/settings") else "/")
    if (code := request.http.path_params["code"]) in languages.NAMES:
        response.set_cookie(language.COOKIE, code, max_age=YEAR)
    return response


def _try(request: PageRequest, is_right: Callable[[], bool], if_wrong: str) -> None:
    try:
        if not request.site.tries.attempt(request.address, is_right):
            raise Refusal(403, if_wrong)
    except TooManyTries as error:
        minutes = math.ceil(error.seconds / 60)
        message = ngettext(
            "Too many wrong tries. Wait {n} minute.",
            "Too many wrong tries. Wait {n} minutes.",
            minutes,
        )
        wait = {"Retry-After": str(math.ceil(error.seconds))}
        raise Refusal(429, message.format(n=minutes), wait) from None


def _enter(
    request: PageRequest,
    attempt: Callable[[], None],
    page: Callable[[PageRequest, h.Node], Response],
    onward: str = "/",
) -> Response:
    """Signs in if the attempt passes. Otherwise the page shows again, with the reason."""
    try:
        attempt()
    except TablesideError as error:
        refusal = Refusal.of(error)
        response = page(request, layout.notice(str(error), good=False))
        if response.status_code == 200:
            response.status_code = refusal.status
            response.headers.update(refusal.headers)
        return response
    return _with_session(request, redirect(onward))


def _with_session(request: PageRequest, response: Response) -> Response:
    response.set_cookie(
        request.site.session_cookie,
        request.access.sign_in(),
        max_age=access.SESSION_SECONDS,
        httponly=True,
        samesite="lax",
        secure=_is_secure(request),
    )
    return response


def _is_secure(request: PageRequest) -> bool:
    """Whether the browser speaks HTTPS, to us or to a proxy on this machine."""
    return bool(request.site.https) or request.http.url.scheme == "https"


def _new_password_fields() -> h.Node:
    label = _("New password, of {count} characters or more").format(count=access.SHORTEST)
    return [
        layout.field(text, name, "password", autocomplete="new-password", minlength=access.SHORTEST)
        for text, name in ((label, "password"), (_("The same again"), "again"))
    ]


def _new_password(request: PageRequest) -> str:
    if request.text("password") != request.text("again"):
        raise TablesideError(_("The two passwords differ."))
    return request.text("password")


ROUTES = [
    get("/sign-in", sign_in_page, public=True),
    post("/sign-in", sign_in, public=True),
    get("/password", password_page, public=True),
    post("/password", set_password, public=True),
    get("/settings/password", change_password_page),
    post("/settings/password", change_password),
    post("/sign-out", sign_out),
    get("/language/{code}", choose_language, public=True),
]
