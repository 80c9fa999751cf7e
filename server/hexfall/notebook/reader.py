"""What one seat may know of a notebook, and may do to it. All that is sent passes through here."""

from collections.abc import Iterable
from typing import NamedTuple

from hexfall.notebook.pages import Page, PageSharing, Pin, WholePage, current_readers
from hexfall.table.state import AnyTable
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cell_mask import contains
from hexfall_rules.values import Value


class PageListing(Value, frozen=True):
    id: str
    title: str
    folder: str
    sharing: PageSharing
    is_deleted: bool
    excerpt: str = ""
    """In a search: the text around the first word that was found."""


class ShownPage(Value, frozen=True):
    id: str
    title: str
    folder: str
    text: str
    revision: int
    sharing: PageSharing
    is_deleted: bool
    may_edit: bool
    may_delete: bool
    readers: list[str]
    """For the GM."""
    pin: Pin | None
    """For the GM."""


class ShownPin(Value, frozen=True):
    page: str
    title: str
    at: Hex
    height: float
    is_private: bool


class Handout(Value, frozen=True):
    page: str
    shown_at: float


class NotebookOverview(Value, frozen=True):
    """What the table's page needs while the notebook is shut."""

    map: str
    pins: list[ShownPin]
    handout: Handout | None
    """The page that the GM last showed to this seat, if that was lately."""
    may_find_pins: bool
    """Whether to ask again after exploring: there is fog, and the seat may read some page."""


class Reader(NamedTuple):
    table: AnyTable
    seat: str | None
    """None for the GM."""

    @property
    def signature(self) -> tuple[str, int] | None:
        """Tells this seat's player from its earlier and later ones."""
        return None if self.seat is None else (self.seat, self.table.seats[self.seat].since)

    @property
    def may_write(self) -> bool:
        return self.seat is None or not self.table.seats[self.seat].watches

    @property
    def is_in_fog(self) -> bool:
        return self.seat is not None and self.table.fight.board.fog != "off"

    def may_read(self, page: Page) -> bool:
        if page.is_deleted:
            return self.may_delete(page)
        if self.seat is None or page.sharing in ("everyone", "shared"):
            return True
        return page.sharing == "chosen" and self.seat in current_readers(page, self.table)

    def may_edit(self, page: Page) -> bool:
        return self.seat is None or (page.sharing == "shared" and self.may_write)

    def may_delete(self, page: Page) -> bool:
        return self.seat is None or (self.may_edit(page) and page.author == self.signature)

    def listing(self, page: Page, excerpt: str = "") -> PageListing:
        return PageListing(page.id, page.title, page.folder, page.sharing, page.is_deleted, excerpt)

    def shown(self, whole: WholePage) -> ShownPage:
        page, is_gm = whole.page, self.seat is None
        return ShownPage(
            page.id,
            page.title,
            page.folder,
            whole.text,
            page.revision,
            page.sharing,
            page.is_deleted,
            self.may_edit(page) and not page.is_deleted,
            self.may_delete(page),
            current_readers(page, self.table) if is_gm else [],
            page.pin if is_gm else None,
        )

    def pins(self, pages: Iterable[Page]) -> list[ShownPin]:
        return [
            ShownPin(page.id, page.title, pin.at, pin.height, page.sharing == "gm")
            for page in pages
            if (pin := page.pin)
            and not page.is_deleted
            and self.may_read(page)
            and self._knows(pin)
        ]

    def handout(self, pages: Iterable[Page]) -> Handout | None:
        if self.seat is None:
            return None
        shown = (
            Handout(page.id, page.shown_at)
            for page in pages
            if page.shown_at and not page.is_deleted and self.may_read(page)
        )
        return max(shown, key=lambda each: each.shown_at, default=None)

    def _knows(self, pin: Pin) -> bool:
        """Whether the seat has explored the place that a pin on the map in play marks."""
        fight = self.table.fight
        if not self.is_in_fog:
            return True
        is_raised = pin.height != fight.board.elevation(pin.at)
        level = pin.height if is_raised and pin.height in fight.board.floor_levels else None
        return contains(fight.memory_of(self.seat).explored, pin.at.centre, level)
