"""Sends a post with Apprise. It runs in a process of its own, so the server never loads Apprise.

Apprise's own messages can quote the address, which is a secret, so none of them is passed on.
"""

import logging
import re
from typing import TYPE_CHECKING

from hexfall.posting.text import Post, body_of, title_of
from hexfall_rules.engine.events import Refusal

if TYPE_CHECKING:
    from apprise import NotifyBase

NOT_AN_ADDRESS = (
    "Hexfall cannot post to that address. Paste a Discord or Slack webhook's address, an ntfy "
    "topic such as ntfys://ntfy.sh/TOPIC, or another of Apprise's addresses."
)


def service_name(address: str) -> str:
    """Returns the name of the service at an address, without contacting it."""
    return str(_service(address).service_name)


def deliver(address: str, post: Post) -> None:
    """Sends a post, or raises a `Refusal` that says why it failed."""
    from apprise import Apprise, NotifyFormat

    service, title = _service(address), title_of(post)
    name = str(service.service_name)
    body = body_of(post, service.body_maxlen - len(title) - len("\r\n"))
    # Apprise escapes declared text for Slack, which would spoil the mention.
    body_format = None if name == "Slack" else NotifyFormat.TEXT
    result = Apprise(service).notify(body, title, body_format=body_format)
    if not result:
        logged = " ".join(entry.message for entry in result.logs())
        if status := re.search(r"error=(\d{3})", logged):
            raise Refusal(f"{name} refused the post, with error {status[1]}.")
        raise Refusal(f"{name} could not be reached, or did not accept the post.")


def _service(address: str) -> "NotifyBase":
    from apprise import Apprise, AppriseAsset

    logging.getLogger("apprise").propagate = False
    asset = AppriseAsset(app_id="Hexfall", app_desc="Hexfall", image_url_mask="", image_url_logo="")
    if (service := Apprise.instantiate(address, asset=asset)) is None:
        raise Refusal(NOT_AN_ADDRESS)
    return service
