"""Writes a post, in which nothing that a user typed can ping, link or format."""

import re
import unicodedata
from typing import NamedTuple

from hexfall_rules.engine.events import Refusal

MAX_LINES = 15
MAX_LINE_LENGTH = 300

# Escaping is not enough. Apprise gives Discord and Mattermost their text as it is, and turns an
# escaped <!channel> back into a mention for Slack. No service acts on these similar characters.
_LOOKALIKES = str.maketrans("@<>[]*_`~|\\#$", "＠‹›［］∗＿ˋ∼∣⧵＃＄")  # noqa: RUF001
# Services find addresses, emoji, commands and entities by these, with no space after them.
_JOINERS = re.compile(r"[.:/&](?=[\w/+-])")
_KEY = re.compile(r"(?<![\w-])[\w-]{32}(?![\w-])", re.ASCII)
"""A link's key, which somebody may have pasted into the chat."""

_MENTIONS = {
    "Discord": (r"<?@?(\d{15,22})>?", "<@{}>", "a user ID, such as 123456789012345678"),
    "Slack": (r"<?@?([UW][A-Z0-9]{6,20})>?", "<@{}>", "a member ID, such as U012AB3CDEF"),
}
_BY_NAME = (r"@?(\w[\w.:-]{0,99})", "@{}", "a user name, such as @ann")


class Post(NamedTuple):
    """A post's parts. The title, the headline and the lines hold what users typed."""

    title: str
    mention: str
    headline: str
    lines: list[str]
    link: str | None = None


def mention_hint(service: str) -> str:
    return _MENTIONS.get(service, _BY_NAME)[2]


def mention(service: str, typed: str) -> str:
    """Returns a mention in the service's own form, from the id or name that the host typed."""
    if not (typed := typed.strip()):
        return ""
    pattern, form, hint = _MENTIONS.get(service, _BY_NAME)
    if not (found := re.fullmatch(pattern, typed)):
        raise Refusal(f'On {service}, a mention is {hint}. "{typed}" is not one.')
    return form.format(found[1])


def inert(text: str) -> str:
    """Returns one short line that reads like the text, and that no service takes as markup."""
    words = " ".join(text.split())
    words = "".join(char for char in words if unicodedata.category(char) not in ("Cc", "Cf"))
    words = _KEY.sub("…", words)
    if len(words) > MAX_LINE_LENGTH:
        words = words[: MAX_LINE_LENGTH - 1] + "…"
    return _JOINERS.sub("\\g<0>\N{ZERO WIDTH SPACE}", words.translate(_LOOKALIKES))


def title_of(post: Post) -> str:
    return f"Hexfall: {inert(post.title)}"


def body_of(post: Post, room: int) -> str:
    """Returns a post's body, with as many of its latest lines as fit in `room` characters."""
    head = f"{post.mention} {inert(post.headline)}".strip()
    lines = [f"• {inert(line)}" for line in post.lines[-MAX_LINES:]]
    while True:
        cut = ["• …"] if lines and len(lines) < len(post.lines) else []
        body = "\n\n".join(filter(None, (head, "\n".join(cut + lines), post.link)))
        if len(body) <= room or not lines:
            return body
        del lines[0]
