"""Users' text stays text in what Apprise sends to each service, here pointed at a stand-in."""

import json
import re
from contextlib import closing

import pytest
from apprise import Apprise

from hexfall.posting import delivery
from hexfall.posting.text import Post, body_of, inert, mention
from hexfall.store.store import Store
from hexfall_rules.engine.events import Refusal
from tests.chat_service import ChatService

TYPED = (
    "@everyone @here <@123> <@&45> <!channel> !here> &lt;!channel&gt; <#C1> **b** _i_ `c` ~~s~~ "
    "||x|| [a](http://evil.example) www.evil.example :smile: /start \\\n# Big \u202eflip"
)
MARKUP = re.compile(r"[@<>\[\]*_`~|\\#\u202e]|://|\w\.\w|:smile:|/start|&lt;!")
DISCORD_ID = "123456789012345678"


@pytest.mark.parametrize(
    ("address", "endpoint", "typed", "pinged"),
    [
        (f"https://discord.com/api/webhooks/{DISCORD_ID}/{'a' * 60}", "notify_url",
         DISCORD_ID, f"<@{DISCORD_ID}>"),
        ("https://hooks.slack.com/services/T1/B1/C1", "webhook_url", "U012AB3CD", "<@U012AB3CD>"),
        ("tgram://123456789:abcdefg_hijklmnop/1", "notify_url", "ann", "@ann"),
        ("mmost://127.0.0.1:{port}/token", None, "@ann", "@ann"),
        ("ntfy://127.0.0.1:{port}/topic?mode=private", None, "ann", "@ann"),
    ],
    ids=["Discord", "Slack", "Telegram", "Mattermost", "ntfy"],
)  # fmt: skip
def test_only_the_mention_pings(address, endpoint, typed, pinged, monkeypatch):
    with ChatService() as service:
        address = address.format(port=service.server_port)
        if endpoint:
            monkeypatch.setattr(type(Apprise.instantiate(address)), endpoint, f"{service.url}/")
        name = delivery.service_name(address)
        delivery.deliver(address, Post(TYPED, mention(name, typed), TYPED, [TYPED] * 40))
    [post] = service.posts
    assert "allow_mentions" not in post
    [part] = post.get("attachments", [post])
    text = " ".join(part.get(key, "") for key in ("title", "text", "content", "message"))
    text = re.sub("</?b>", "", text) if name == "Telegram" else text  # around the title
    assert text.count(pinged) == 1 and "＠everyone" in text, json.dumps(post)  # noqa: RUF001
    assert not MARKUP.findall(text.replace(pinged, ""))
    assert name != "Discord" or len(text.strip()) <= 2000


def test_a_key_that_was_pasted_into_the_chat_is_not_posted(tmp_path):
    with closing(Store(tmp_path)) as store:
        key = store.keys.issue_startup_key()
    assert inert(f"join#{key}, or {key}") == inert("join#…, or …")


def test_a_long_post_keeps_its_headline_its_link_and_its_latest_lines():
    post = Post("", "@ann", "Go", [f"line {n}" for n in range(100)], "https://table.example")
    assert body_of(post, 60) == "@ann Go\n\n• …\n• line 98\n• line 99\n\nhttps://table.example"


@pytest.mark.parametrize(
    ("service", "typed"), [("Discord", "@everyone"), ("Slack", "<!here>"), ("ntfy", "a [b](c)")]
)
def test_a_mention_must_have_the_services_form(service, typed):
    with pytest.raises(Refusal, match=f"On {service}, a mention is"):
        mention(service, typed)
