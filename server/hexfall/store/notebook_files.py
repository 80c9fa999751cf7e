"""Writes a table's notebook into its exported file, and checks it on the way back in."""

import io
import re
from zipfile import ZipFile

import msgspec
from PIL import Image

from hexfall.images import illustrations
from hexfall.store.notebooks import Notebook

PAGES, PICTURES = "notebook/pages.jsonl", "notebook/pictures/"
PICTURE_NAME = re.compile(rf"{PICTURES}([0-9a-f]{{32}})\.webp")
MAX_PICTURE_BYTES = 20_000_000


def add_notebook(notebook: Notebook, file: ZipFile) -> tuple[int, int]:
    """Returns how many pages and how many pictures it wrote."""
    pages = pictures = 0
    if ids := [page.id for page in notebook.listed()]:
        with file.open(PAGES, "w", force_zip64=True) as lines:
            for whole in notebook.read(ids):
                lines.write(msgspec.json.encode(whole) + b"\n")
                pages += 1
    for picture_id in notebook.picture_ids():
        if data := notebook.picture(picture_id):
            file.writestr(f"{PICTURES}{picture_id}.webp", data, compresslevel=0)
            pictures += 1
    return pages, pictures


def check_picture(data: bytes) -> None:
    """Raises unless this is a WebP picture of a size that Hexfall stores.

    It is not encoded again, since thousands of large pictures would take too long.
    """
    with Image.open(io.BytesIO(data), formats=["WEBP"]) as picture:
        if max(picture.size) > illustrations.MAX_SIDE:
            raise ValueError(f"it is over {illustrations.MAX_SIDE} pixels a side")
