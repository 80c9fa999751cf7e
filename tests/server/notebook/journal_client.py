"""One seat's use of the notebook's routes."""

import uuid

from tests.importers.map_files import quarters, saved
from tests.server.client import api


class Journal:
    def __init__(self, server, key):
        self.server, self.key = server, key

    def get(self, route, **query):
        return api(self.server, f"notebook/{route}", self.key, method="GET", params=query)

    def post(self, route, **body):
        return api(self.server, f"notebook/{route}", self.key, body)

    def do(self, route, **body):
        answer = self.post(route, **body)
        assert answer.ok, answer.text
        return answer.json()

    def add(self, title, text="", folder="", **sharing):
        page = uuid.uuid4().hex
        assert self.do("save", id=page, title=title, text=text, folder=folder)["is_saved"]
        if sharing:
            self.do("share", id=page, **sharing)
        return page

    def upload(self, size=(80, 60)):
        data = saved(quarters(size))
        return api(self.server, "notebook/pictures", self.key, data=data).json()["id"]

    def titles(self, **query):
        return sorted(page["title"] for page in self.get("pages", **query).json())

    def pins(self, **query):
        return sorted(pin["title"] for pin in self.get("overview", **query).json()["pins"])


def journals(table, *seats):
    return [Journal(table.server, table.keys[seat]) for seat in seats]
