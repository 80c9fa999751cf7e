"""The routes that read and change a table's notebook."""

import time
from collections.abc import Callable
from typing import Annotated, NamedTuple, NoReturn

import msgspec
from flask import Blueprint, Response, abort, request
from msgspec import Meta
from msgspec.structs import replace

from hexfall.images import illustrations, portraits
from hexfall.notebook import pages, search
from hexfall.notebook.pages import Folder, Page, PageSharing, Pin, Text, WholePage
from hexfall.notebook.reader import NotebookOverview, PageListing, Reader, ShownPage
from hexfall.store.keys import Role
from hexfall.store.notebooks import Notebook
from hexfall.store.store import Store
from hexfall.table import maps
from hexfall.table.state import RandomId
from hexfall.web.routes.api import authenticate, body, query, read_request_body, reply
from hexfall.web.runtime import run_in_thread, yield_to_others
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Label, Value

HANDOUT_SECONDS = 6 * 3600
"""For this long after Show, a page opens for a player who was away."""
MAX_HITS = 100
MAX_SAVE_BYTES = 1_000_000


class Viewer(Value, frozen=True, kw_only=True):
    seat: Id | None = msgspec.field(name="as", default=None)
    """The seat whose view the GM wants."""


class ListQuery(Viewer, frozen=True):
    search: Annotated[str, Meta(max_length=200)] = ""


class OverviewQuery(Viewer, frozen=True):
    map: Id | None = None


class IdQuery(Viewer, frozen=True):
    id: RandomId


class PageRequest(Value, frozen=True):
    id: RandomId


class SaveRequest(PageRequest, frozen=True):
    """The browser chooses a new page's id, so that sending it twice makes one page."""

    title: Label
    text: Text
    folder: Folder = ""
    revision: int = 0
    """The revision that the edit began from, or 0 for a new page."""


class SaveAnswer(Value, frozen=True):
    is_saved: bool
    """If not, somebody else saved first, and the edit must be merged with `page`."""
    page: ShownPage


class ShareRequest(PageRequest, frozen=True):
    sharing: PageSharing
    readers: Annotated[tuple[Id, ...], Meta(max_length=200)] = ()
    show: bool = False


class PinRequest(PageRequest, frozen=True):
    pin: Pin | None


class DeleteRequest(PageRequest, frozen=True):
    is_deleted: bool = True


class RenameFolderRequest(Value, frozen=True):
    folder: Folder
    to: Folder


class _SeatNotebook(NamedTuple):
    """A table's notebook, as one seat may read and change it."""

    table_id: str
    notebook: Notebook
    reader: Reader

    def readable(self, whole: WholePage | None) -> WholePage:
        return whole if whole and self.reader.may_read(whole.page) else _no_such("page")

    def page(self, page_id: str) -> WholePage:
        return self.readable(next(self.notebook.read([page_id]), None))

    def listed(self) -> list[Page]:
        every = self.notebook.listed(with_private=self.reader.seat is None)
        return list(filter(self.reader.may_read, every))

    def may_see_picture(self, picture_id: str) -> bool:
        table, seat = self.reader
        scene = table.scenes.get(table.map_id)
        return (
            seat is None
            or (scene is not None and scene.picture == picture_id)
            or any(map(self.reader.may_read, self.notebook.with_picture(picture_id)))
            or self.notebook.is_picture_from(picture_id, seat)
        )

    def saved(self, old: WholePage | None, wanted: SaveRequest) -> WholePage:
        """Returns the page with an edit, or unchanged if the edit began from another revision."""
        reader = self.reader
        if old or wanted.revision:
            old = self.readable(old)
            if not reader.may_edit(page := old.page):
                abort(403, "Only the GM may edit that page.")
            if page.is_deleted:
                raise Refusal("That page has been deleted. Bring it back first.")
            if page.revision != wanted.revision:
                return old
        else:
            sharing: PageSharing = "gm" if reader.seat is None else "shared"
            page = Page(id=wanted.id, sharing=sharing, author=reader.signature)
        # Writing a picture's id into a page must not be a way to fetch it.
        named = pages.pictures_in(wanted.text)
        if len(named) > pages.MAX_PICTURES:
            raise Refusal(f"A page has at most {pages.MAX_PICTURES} pictures.")
        pictures = (key for key in named if key in page.pictures or self.may_see_picture(key))
        page = replace(
            page,
            title=pages.tidy_title(wanted.title),
            folder=pages.tidy_folder(wanted.folder),
            revision=page.revision + 1,
            pictures=tuple(pictures),
        )
        return WholePage(page, wanted.text)

    def search(self, words: list[str]) -> list[PageListing]:
        """Returns the pages that have every word, first those that have them in the title."""
        present = [page for page in self.listed() if not page.is_deleted]
        present.sort(key=lambda page: (not search.has_all(page.title, words), page.title))
        hits = []
        for whole in self.notebook.read([page.id for page in present]):
            excerpt = search.excerpt_if_found(whole, words)
            # It may have been taken back since it was listed.
            if excerpt is not None and self.reader.may_read(whole.page):
                hits.append(self.reader.listing(whole.page, excerpt))
            if len(hits) == MAX_HITS:
                break
        return hits


def _no_such(kind: str) -> NoReturn:
    """The answer is the same whether a thing is missing or forbidden."""
    abort(404, f"There is no such {kind}, or it is no longer shown to you.")


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("notebook", __name__, url_prefix="/api/notebook")

    def open_notebook(*roles: Role) -> _SeatNotebook:
        access = authenticate(store, *roles)
        table_id = str(access.table_id)
        table = socket_server.table(table_id).table
        if access.seat is not None:
            table.require_seat(access.seat)
        notebook = Notebook(store.engine, table_id, yield_to_others)
        return _SeatNotebook(table_id, notebook, Reader(table, access.seat))

    def reading() -> _SeatNotebook:
        opened = open_notebook("gm", "player")
        table, seat = opened.reader
        if (other := request.args.get("as", seat)) != seat:
            if seat is not None:
                abort(403, "Only the GM may look as another seat.")
            table.require_seat(str(other))
        return opened._replace(reader=Reader(table, other))

    def writing() -> _SeatNotebook:
        if not (opened := open_notebook("gm", "player")).reader.may_write:
            abort(403, "Spectators can only watch.")
        return opened

    def announce(by: _SeatNotebook, *changed: Page) -> None:
        """Tells only the seats that may read one of these pages, so that no other learns of it."""
        table = by.reader.table
        seats = [key for key in table.seats if any(map(Reader(table, key).may_read, changed))]
        socket_server.announce_notebook(by.table_id, seats)

    def change(by: _SeatNotebook, page_id: str, edit: Callable[[Page], Page]) -> Response:
        def with_text(old: WholePage | None) -> WholePage:
            whole = by.readable(old)
            return WholePage(edit(whole.page), whole.text)

        before, after = by.notebook.change(page_id, with_text)
        announce(by, (before or after).page, after.page)
        return reply(by.reader.shown(after))

    @api.get("/pages")
    def listed() -> Response:
        by = reading()
        if words := search.words_of(query(ListQuery).search):
            return reply(by.search(words))
        return reply([by.reader.listing(page) for page in by.listed()])

    @api.get("/overview")
    def overview() -> Response:
        _, notebook, reader = reading()
        table, seat = reader
        prepared = query(OverviewQuery).map
        map_id = prepared if prepared and seat is None else table.map_id
        pins = reader.pins(notebook.pinned_to(map_id))
        handout = reader.handout(notebook.shown_since(time.time() - HANDOUT_SECONDS))
        may_find_pins = reader.is_in_fog and any(
            map(reader.may_read, notebook.listed(with_private=False))
        )
        return reply(NotebookOverview(map_id, pins, handout, may_find_pins))

    @api.post("/save")
    def save() -> Response:
        by, wanted = writing(), body(SaveRequest, MAX_SAVE_BYTES)
        before, after = by.notebook.change(
            wanted.id, lambda old: by.saved(old, wanted), by.reader.seat
        )
        if is_saved := before != after:
            announce(by, after.page)
        return reply(SaveAnswer(is_saved, by.reader.shown(after)))

    @api.get("/page")
    def page() -> Response:
        by = reading()
        return reply(by.reader.shown(by.page(query(IdQuery).id)))

    @api.post("/share")
    def share() -> Response:
        by, wanted = open_notebook("gm"), body(ShareRequest)
        if wanted.show and wanted.sharing == "gm":
            raise Refusal("Choose whom to show it to.")

        def shared(old: Page) -> Page:
            new = pages.with_sharing(old, by.reader.table, wanted.sharing, wanted.readers)
            return replace(new, shown_at=time.time()) if wanted.show else new

        return change(by, wanted.id, shared)

    @api.post("/pin")
    def pin() -> Response:
        by, wanted = open_notebook("gm"), body(PinRequest)
        if wanted.pin:
            maps.require_map(by.reader.table, wanted.pin.map)
            if wanted.pin.at not in maps.open_map(by.reader.table, wanted.pin.map).fight.board:
                raise Refusal("That hex is off the map.")
        return change(by, wanted.id, lambda old: replace(old, pin=wanted.pin))

    @api.post("/delete")
    def delete() -> Response:
        by, wanted = writing(), body(DeleteRequest)

        def marked(old: Page) -> Page:
            if not by.reader.may_delete(old):
                abort(403, "Only the GM, or the player who made it, may delete a page.")
            return replace(old, is_deleted=wanted.is_deleted, shown_at=None)

        return change(by, wanted.id, marked)

    @api.post("/erase")
    def erase() -> Response:
        by = open_notebook("gm")
        if not (deleted := by.page(body(PageRequest).id).page).is_deleted:
            raise Refusal("Only a deleted page can be erased.")
        by.notebook.erase(deleted, [scene.picture for scene in by.reader.table.scenes.values()])
        announce(by, deleted)
        return reply({})

    @api.post("/rename-folder")
    def rename_folder() -> Response:
        by, wanted = open_notebook("gm"), body(RenameFolderRequest)
        names = pages.tidy_folder(wanted.folder), pages.tidy_folder(wanted.to)

        def moved(old: WholePage | None) -> WholePage:
            whole = by.readable(old)
            return WholePage(pages.with_folder_renamed(whole.page, *names), whole.text)

        # This raises any refusal before the first page is moved.
        inside = [each for each in by.listed() if pages.with_folder_renamed(each, *names) != each]
        for each in inside:
            by.notebook.change(each.id, moved)
            yield_to_others()
        announce(by, *inside)
        return reply({})

    @api.post("/pictures")
    def add_picture() -> Response:
        by, data = writing(), read_request_body(portraits.MAX_BYTES, "A picture")
        picture = run_in_thread(illustrations.illustration_from, data)
        return reply({"id": by.notebook.add_picture(picture, by.reader.seat)}, 201)

    @api.get("/picture")
    def picture() -> Response:
        by, picture_id = reading(), query(IdQuery).id
        data = by.may_see_picture(picture_id) and by.notebook.picture(picture_id)
        return Response(data or _no_such("picture"), mimetype=portraits.MIME_TYPE)

    return api
