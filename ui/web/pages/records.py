"""Backing up and restoring the café's records."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import htpy as h
from starlette.responses import Response, StreamingResponse

from companion.cafe.server import schema
from companion.words import _
from ui.web import layout
from ui.web.pages import restore
from ui.web.request import PageRequest, Refusal
from ui.web.routing import download, get, post, redirect

MEGABYTES = 256
CHUNK_BYTES = 256_000


def panel(request: PageRequest) -> h.Element:
    take_back = request.form("/restore/undo", layout.key(_("Take back the last restore"), ""))
    return layout.panel(
        _("Backups"),
        layout.hint(
            _("A backup holds the café’s keys, so keep it safe. It holds no guest’s name.")
        ),
        h.div[h.a(".button", href="/backup", download=True)[_("Download a backup")]],
        request.upload_form("/restore", MEGABYTES, layout.key(_("See what a restore does"), "")),
        request.cafe.can_undo_restore and take_back,
    )


def backup(request: PageRequest) -> Response:
    with _scratch_file(request) as path:
        request.cafe.backup(path)
        size, file = path.stat().st_size, path.open("rb")  # still readable once deleted
    name = f"tableside-cafe-{datetime.fromtimestamp(request.cafe.clock()):%Y-%m-%d-%H%M}.db"
    headers = layout.saved_as(name) | {"Content-Length": str(size)}
    return StreamingResponse(_chunks(file), 200, headers, "application/vnd.sqlite3")


def upload(request: PageRequest) -> Response:
    with _scratch_file(request) as path:
        with path.open("wb") as file:
            shutil.copyfileobj(request.files()[0].file, file)
        return redirect(f"/restore/{request.cafe.offer_backup(path)}")


def undo(request: PageRequest) -> Response:
    with request.site.one_file_at_a_time():
        return redirect(f"/restore/{request.cafe.offer_to_undo_restore()}")


def preview(request: PageRequest) -> Response:
    if not request.cafe.has_offer(offer := request.http.path_params["offer"]):
        return redirect("/settings")
    plan = request.cafe.plan_of(offer)
    overtaken = _("The café has changed meanwhile. Look again before you restore.")
    form = request.form(
        f"/restore/{offer}",
        h.h2[_("What this restore will do")],
        layout.hint(_("Nothing has changed yet.")),
        bool(request.query("overtaken")) and h.p(".warning")[overtaken],
        restore.panels(plan),
        layout.hidden("seen", restore.fingerprint(plan)),
        h.div(".row")[
            h.button(".primary")[_("Restore")], h.a(".button", href="/settings")[_("Cancel")]
        ],
    )
    return request.page("/settings", h.div(".preview")[form])


def accept(request: PageRequest) -> Response:
    offer = request.http.path_params["offer"]
    with request.site.one_file_at_a_time():
        plan = request.cafe.plan_of(offer)
        if restore.fingerprint(plan) != request.text("seen"):
            return redirect(f"/restore/{offer}?overtaken=1")
        chosen = {"backup": True, "present": False}.get(request.text("keys"), plan.favours_its_keys)
        request.cafe.accept_backup(offer, take_keys=chosen)
    return redirect("/settings?done=restored")


@contextmanager
def _scratch_file(request: PageRequest) -> Iterator[Path]:
    try:
        with request.site.one_file_at_a_time(), TemporaryDirectory() as folder:
            yield Path(folder, "backup.db")
    except (OSError, sqlite3.Error) as error:
        cause = _("The server could not copy the records: {cause}").format(
            cause=schema.explain(error)
        )
        raise Refusal(507, cause) from None


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


ROUTES = [
    download("/backup", backup),
    post("/restore", upload, megabytes=MEGABYTES),
    post("/restore/undo", undo),
    get("/restore/{offer}", preview),
    post("/restore/{offer}", accept),
]
