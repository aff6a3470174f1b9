"""The Updates page: upload a release once, and watch each table take it, the server last."""

import htpy as h
from starlette.responses import Response

from companion.cafe.protocol.messages import Step
from companion.cafe.server.floor import TableView
from companion.cafe.server.rollout import FAILED, NEEDS_NO_FILE, SERVER, End, Entry, Plan
from companion.errors import TablesideError
from companion.words import N_, _
from hardware.cafe.server import updating
from hardware.system.updates.release_file import ENDING, MOST_MEGABYTES, TOO_BIG
from ui.web import layout, sending
from ui.web.request import PageRequest
from ui.web.routing import get, post, redirect

PATH = "/updates"
WORDS: dict[str, tuple[str, str]] = {
    Step.FETCHING: ("quiet", N_("Fetching the file")),
    Step.BUILDING: ("quiet", N_("Getting ready")),
    Step.WAITING: ("quiet", N_("Waiting for its guests to leave")),
    Step.READY: ("quiet", N_("Ready, and waiting for its turn")),
    Step.ON_TRIAL: ("warning", N_("Restarting, to try the new version")),
    Step.REFUSED: ("danger", N_("The update was not installed.")),
    Step.WENT_BACK: ("danger", N_("The new version failed, and was undone. No game is lost.")),
    End.UPDATED: ("good", N_("Up to date")),
    End.TOO_OLD: ("warning", N_("Too old to be updated this way. It needs the installer, once.")),
    End.NOT_INSTALLED: ("warning", N_("It was not set up by the installer, so update it by hand.")),
    End.NOT_JOINED: ("warning", N_("It is also a table, which must join this café first.")),
}


def summary(request: PageRequest) -> h.Element:
    """The panel that leads here from the Tables page."""
    plan, key = request.cafe.rollout.plan, h.a(".button", href=PATH)[_("Details")]
    version = _("Version {version}").format(version=request.site.machine.version)
    lines = [h.p[_title(plan)], _count(plan)] if plan else layout.hint(version)
    return layout.panel(_("Updates"), lines, beside=key, live="update-summary")


def alert(request: PageRequest) -> h.Node:
    """For the floor. A table that went back says so on its own card."""
    rollout = request.cafe.rollout
    server = rollout.plan and rollout.plan.entries.get(SERVER)
    if not rollout.halted_by() and not (server and server.step == Step.WENT_BACK):
        return None
    return h.p(".alert")[_("The update needs you."), h.a(".button", href=PATH)[_("Details")]]


def updates_page(request: PageRequest) -> Response:
    label = _("The release’s file, whose name ends in {ending}").format(ending=ENDING)
    key_id = request.site.machine.key_id
    upload = layout.panel(
        _("Send an update"),
        layout.hint(
            _("Tables take it between visits: one first, then the rest, and the server last.")
        ),
        sending.form(request, f"{PATH}/upload", label, MOST_MEGABYTES),
        bool(key_id) and layout.hint(_("Trusts the key {id}").format(id=key_id)),
    )
    progress = h.section("#rollout.panel", data_live=True)[_progress(request)]
    parts = [progress, upload] if request.cafe.rollout.plan else [upload, progress]
    return request.page("/tables", h.div(".columns")[parts])


def _progress(request: PageRequest) -> h.Node:
    plan, tables = request.cafe.rollout.plan, request.cafe.floor()
    if not plan:
        versions = [(each.name, each.version or _("Not answering")) for each in tables]
        versions.append((_("The server"), request.site.machine.version))
        rows = (h.li[h.span[name], h.span(".quiet")[version]] for name, version in versions)
        return [h.h2[_("Versions")], h.ul(".list")[rows]]
    machines = {each.id: each for each in tables} | {SERVER: None}
    known = (key for key in machines if key in plan.entries)
    question = _("Withdraw the update? Tables that have it already keep it.")
    end = h.button[_("Clear")] if plan.is_done else h.button(data_confirm=question)[_("Withdraw")]
    return [
        h.h2[_title(plan)],
        _count(plan),
        _choice(request, machines),
        [
            _row(request, key, plan.entries[key], machines[key])
            for key in sorted(known, key=lambda key: plan.entries[key].serves)
        ],
        request.form(
            f"{PATH}/withdraw", layout.hidden("digest", plan.file.digest), h.div[end], id="withdraw"
        ),
    ]


def _title(plan: Plan) -> str:
    return _("Update to {version}").format(version=plan.version)


def _count(plan: Plan) -> h.Element:
    done, count = sum(each.step == End.UPDATED for each in plan.entries.values()), len(plan.entries)
    words = _("Up to date: {done} of {count}").format(done=done, count=count)
    return h.strong("#updated", class_="good" if done == count else "warning")[words]


def _choice(request: PageRequest, machines: dict[str, TableView | None]) -> h.Node:
    """What staff can do about an update that is held up."""
    rollout = request.cafe.rollout
    if (key := rollout.halted_by()) in machines:
        words = _("The update is halted, since it did not come through its trial on {name}.")
        return request.form(
            f"{PATH}/go-on",
            layout.notice(words.format(name=_name(machines[key])), good=False),
            layout.hidden("machine", key),
            layout.key(_("Try it on another table"), ""),
            id="halted",
        )
    if not rollout.waits_only_for_silent():
        return None
    hint = layout.hint(_("The server waits a while for tables that do not answer."))
    return request.form(f"{PATH}/skip", hint, layout.key(_("Update the server now"), ""), id="skip")


def _name(table: TableView | None) -> str:
    return table.name if table else _("The server")


def _row(request: PageRequest, key: str, entry: Entry, table: TableView | None) -> h.Element:
    tone, words = WORDS.get(entry.step, ("quiet", N_("On its way")))
    is_off = table and not table.running
    if is_off and entry.step not in (Step.ON_TRIAL, *FAILED, *NEEDS_NO_FILE):
        words = N_("Switched off, or not answering. It is updated when it is back.")
    elif entry.serves and entry.step == Step.READY:
        words = N_("Ready. It goes last, and this page then pauses for a moment.")
    percent = table.updating.percent if table and table.updating else 0
    facts = [entry.version, table and entry.serves and _("The server")]
    again = [layout.hidden("machine", key), layout.hidden("turn", entry.turn)]
    return h.div(".machine", id=f"machine-{key}")[
        h.p[h.strong[_name(table)], h.span(".quiet")[[f" · {each}" for each in facts if each]]],
        h.p(class_=tone)[_(words), f" {entry.reason}" if entry.reason else None],
        entry.step == Step.FETCHING
        and not is_off
        and h.progress(max=100, value=percent, aria_label=_(words)),
        entry.step in FAILED
        and request.form(f"{PATH}/again", again, layout.key(_("Try again"), "")),
    ]


def upload(request: PageRequest) -> Response:
    if request.text("too_big"):
        raise TablesideError(_(TOO_BIG).format(count=MOST_MEGABYTES))
    if request.text("unreadable"):
        raise TablesideError(_("The file has changed since it was chosen. Choose it again."))
    with request.site.one_file_at_a_time():
        (file,) = request.files()
        updating.receive(request.cafe, request.site.machine, file.file, file.size or 0)
    return sending.answer(request, PATH)


def withdraw(request: PageRequest) -> Response:
    """Only the update that the page showed, and not one that another phone has sent since."""
    if (plan := request.cafe.rollout.plan) and plan.file.digest == request.text("digest"):
        request.cafe.rollout.withdraw()
    return redirect(PATH)


def try_again(request: PageRequest) -> Response:
    request.cafe.rollout.try_again(request.text("machine"), request.text("turn"))
    return redirect(PATH)


def go_on(request: PageRequest) -> Response:
    request.cafe.rollout.excuse(request.text("machine"))
    return redirect(PATH)


def skip(request: PageRequest) -> Response:
    request.cafe.rollout.skip_silent()
    return redirect(PATH)


ROUTES = [
    get(PATH, updates_page),
    post(f"{PATH}/upload", upload, megabytes=MOST_MEGABYTES),
    post(f"{PATH}/withdraw", withdraw),
    post(f"{PATH}/again", try_again),
    post(f"{PATH}/go-on", go_on),
    post(f"{PATH}/skip", skip),
]
