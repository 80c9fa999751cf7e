"""A notebook's pages, and the changes that can be made to one."""

import re
from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from hexfall.table.state import AnyTable, RandomId
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Label, Position, Value

MAX_TEXT_LENGTH = 100_000
MAX_FOLDER_LENGTH = 200
MAX_FOLDER_DEPTH = 5
MAX_PICTURES = 200

Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Folder = Annotated[str, Meta(max_length=MAX_FOLDER_LENGTH)]
Time = Annotated[float, Meta(ge=0, le=1e11)]
PageSharing = Literal["gm", "chosen", "everyone", "shared"]
"""Everyone reads a page that is "everyone" or "shared", and players edit one that is "shared"."""

_PICTURE = re.compile(r"picture:([0-9a-f]{32})")


class Pin(Value, frozen=True):
    map: Id
    at: Hex
    height: Position = 0
    """The height of the surface that it is on, which tells the storey."""


class Page(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Everything about a page but its text."""

    id: RandomId
    title: Label = ""
    folder: Folder = ""
    """Folders' names, outermost first, joined by slashes. A folder exists while it has pages."""
    revision: Annotated[int, Meta(ge=0, le=2**31)] = 0
    """Counts the changes to the title, the folder and the text."""
    sharing: PageSharing = "gm"
    readers: dict[str, int] = {}
    """The chosen seats, each with its `since`, so that a seat's next player inherits nothing."""
    author: tuple[str, int] | None = None
    """The seat that made it, with its `since`. None for the GM."""
    pictures: tuple[RandomId, ...] = ()
    """The pictures that its readers may fetch."""
    pin: Pin | None = None
    shown_at: Time | None = None
    is_deleted: bool = False


class WholePage(Value, frozen=True):
    page: Page
    text: Text


def pictures_in(text: str) -> list[str]:
    return list(dict.fromkeys(_PICTURE.findall(text)))


def tidy_title(title: str) -> str:
    return " ".join(title.split()) or "Untitled"


def tidy_folder(folder: str) -> str:
    names = [" ".join(name.split()) for name in folder.split("/") if name.strip()]
    if len(names) > MAX_FOLDER_DEPTH:
        raise Refusal(f"Folders go at most {MAX_FOLDER_DEPTH} deep.")
    if len(tidied := "/".join(names)) > MAX_FOLDER_LENGTH:
        raise Refusal(
            f"A folder's name, with those around it, is at most {MAX_FOLDER_LENGTH} letters."
        )
    return tidied


def with_folder_renamed(page: Page, old: str, new: str) -> Page:
    """Returns the same page if it is neither in the old folder nor in one inside it."""
    if not f"{page.folder}/".startswith(f"{old}/"):
        return page
    folder = tidy_folder(new + page.folder.removeprefix(old))
    return replace(page, folder=folder, revision=page.revision + 1)


def with_sharing(page: Page, table: AnyTable, sharing: PageSharing, seats: Collection[str]) -> Page:
    chosen = seats if sharing == "chosen" else ()
    for seat in chosen:
        table.require_seat(seat)
    readers = {seat: table.seats[seat].since for seat in chosen}
    if (sharing, readers) == (page.sharing, page.readers):
        return page
    # A new reader was not there when it was shown, so it must not open by itself for them.
    return replace(page, sharing=sharing, readers=readers, shown_at=None)


def current_readers(page: Page, table: AnyTable) -> list[str]:
    """Returns the chosen seats that still have the player who was chosen."""
    seats = table.seats
    return [
        key for key, since in page.readers.items() if key in seats and seats[key].since == since
    ]


def for_copy(page: Page, source: AnyTable) -> Page:
    """Returns a page for a copy of its table, in which every seat's `since` is 0."""
    authors = {(key, seat.since): (key, 0) for key, seat in source.seats.items()}
    readers = dict.fromkeys(current_readers(page, source), 0)
    return replace(
        page, readers=readers, author=page.author and authors.get(page.author), shown_at=None
    )
