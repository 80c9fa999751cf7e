"""Writes the log as Markdown or BBCode, escaping whatever users typed."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple
from urllib.parse import quote

from hexfall.table.chat import byline
from hexfall.table.messages import LogEntry
from hexfall_rules.engine.visibility.knowledge import ShownLine, ShownReason

Format = Literal["markdown", "bbcode"]


def _markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>&#|~$^]|^[-+=:]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _bbcode_text(text: str) -> str:
    """Escapes BBCode with a blank after each bracket, since forums have no common escape."""
    return text.replace("[", "[\N{ZERO WIDTH SPACE}")


class _Markup(NamedTuple):
    text: Callable[[str], str]
    title: str
    heading: str
    bold: str
    italic: str
    picture: str
    listing: str
    item: str


_MARKUP = {
    "markdown": _Markup(
        _markdown_text, "# {}", "## {}", "**{}**", "*{}*", "![The map]({})", "\n{}\n", "- {}"
    ),
    "bbcode": _Markup(
        _bbcode_text,
        "[b][u]{}[/u][/b]",
        "[b]{}[/b]",
        "[b]{}[/b]",
        "[i]{}[/i]",
        "[img]{}[/img]",
        "[list]\n{}\n[/list]",
        "[*]{}",
    ),
}


class Style(NamedTuple):
    format: Format = "markdown"
    sums: bool = False
    """Whether to include the dice and the arithmetic under each line."""
    chat: bool = True
    whispers: bool = False
    picture: str = ""
    """The address of the map's picture."""


def transcript(title: str, entries: Iterable[LogEntry], style: Style) -> str:
    markup = _MARKUP[style.format]
    blocks = [markup.title.format(_plain(title, markup))]
    if style.picture:
        blocks.append(markup.picture.format(quote(style.picture, safe=":/?=&%#+,;@")))
    for entry in entries:
        if not entry.is_setup:
            blocks += _blocks(entry, style, markup)
    return "\n\n".join(blocks) + "\n"


def _plain(text: str, markup: _Markup) -> str:
    return markup.text(" ".join(text.split()))


def _blocks(entry: LogEntry, style: Style, markup: _Markup) -> Iterator[str]:
    wanted = {"chat": style.chat, "whisper": style.whispers}
    for line in entry.events:
        if not isinstance(line, ShownLine) or not wanted.get(line.tone, True):
            continue
        text = _plain(line.text, markup)
        if line.tone in wanted:
            text = f"{markup.bold.format(_plain(byline(entry), markup))}: {text}"
        else:
            emphasis = {"clock": markup.heading, "condition": markup.bold, "gm": markup.italic}
            text = emphasis.get(line.tone, "{}").format(text)
        if style.sums and line.why:
            items = (markup.item.format(_plain(_format_reason(why), markup)) for why in line.why)
            text += "\n" + markup.listing.format("\n".join(items)).rstrip()
        yield text


def _format_reason(reason: ShownReason) -> str:
    return f"{reason.text} ({' '.join(map(str, reason.faces))})" if reason.faces else reason.text
