"""deploy/nginx.conf, in a real nginx on loopback, with only its names and ports changed."""

import io
import random
import re
import select
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import redis
import requests
from PIL import Image

from tests.server.client import TIMEOUT_SECONDS, YARD, Browser, api, eventually, key_from
from tests.server_process import Server

CONFIG = Path(__file__).parent.parent / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@contextmanager
def nginx_for(workers, folder):
    certificate = folder / "fullchain.pem"
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = CONFIG.read_text(encoding="utf-8")
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{each.port};" for each in workers),
        "/etc/letsencrypt/live/hexfall.example.org": str(folder),
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    paths = "".join(f"{each}_temp_path {folder / each};" for each in SCRATCH)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log {folder}/access.log; {paths}\n{site}\n}}",
        encoding="utf-8",
    )
    nginx = subprocess.Popen([NGINX, "-e", folder / "error.log", "-c", folder / "nginx.conf"])
    try:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (folder / "pid").exists():
            assert nginx.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        yield SimpleNamespace(
            url=f"https://127.0.0.1:{port}", trust=str(certificate), folder=folder
        )
    finally:
        nginx.kill()
        nginx.wait()


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    with nginx_for([server], tmp_path_factory.mktemp("nginx")) as proxy:
        yield proxy


class LockedTLSSocket(ssl.SSLSocket):
    """The client reads and writes in two threads, which one OpenSSL connection does not allow."""

    def do_handshake(self, *arguments):
        self._lock = threading.Lock()
        super().do_handshake(*arguments)

    def recv(self, *arguments):
        if not self.pending():
            select.select([self], [], [], self.gettimeout())
        with self._lock:
            return super().recv(*arguments)

    def send(self, *arguments):
        with self._lock:
            return super().send(*arguments)


def browser_at(proxy, key, transport="websocket", query=""):
    trusting = ssl.create_default_context(cafile=proxy.trust)
    trusting.sslsocket_class = LockedTLSSocket
    options = {"origin": proxy.url, "sslopt": {"context": trusting}}
    return Browser(proxy.url + query, key, transport, websocket_extra_options=options)


def through(proxy, path, key, body=None, **options):
    """With the Origin that a browser on the proxy's page would send."""
    options = {"verify": proxy.trust, "headers": {"Origin": proxy.url}} | options
    return api(proxy, path, key, body, **options)


@pytest.fixture
def gm_key(server, proxy):
    return key_from(through(proxy, "tables/from-file", server.host_key, YARD))


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_a_fight_is_played_over_tls(proxy, gm_key, transport, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", proxy.trust)
    gm = browser_at(proxy, gm_key, transport)
    try:
        gm.do("move", by="ace", to=[2, 0])
        assert (gm.io.transport(), gm.token("ace")["at"]) == (transport, [2, 0])
    finally:
        gm.close()
    assert gm_key not in (proxy.folder / "access.log").read_text(encoding="utf-8")


def test_the_script_comes_through_compressed(proxy):
    options = {"verify": proxy.trust, "timeout": TIMEOUT_SECONDS}
    script = re.search(r'src="(/assets/[^"]+\.js)"', requests.get(proxy.url, **options).text)[1]
    for encoding in ("br", "gzip"):
        answer = requests.head(proxy.url + script, headers={"Accept-Encoding": encoding}, **options)
        assert answer.headers["Content-Encoding"] == encoding


def test_a_large_upload_goes_through_and_a_table_comes_back(server, proxy, gm_key):
    picture = io.BytesIO()
    Image.frombytes("RGB", (2400, 2400), random.Random(1).randbytes(3 * 2400**2)).save(
        picture, "BMP"
    )
    assert picture.tell() > 17_000_000
    added = through(proxy, "portraits", gm_key, data=picture.getvalue())
    assert added.status_code == 201, added.text
    exported = through(proxy, "export", gm_key, method="GET")
    assert key_from(through(proxy, "tables/import", server.host_key, data=exported.content))


def test_other_sites_are_still_refused(proxy, gm_key):
    elsewhere = {"Origin": "https://elsewhere.example"}
    assert through(proxy, "invitation", gm_key, headers=elsewhere).status_code == 403
    polling = f"{proxy.url}/socket.io/?EIO=4&transport=polling"
    for headers, status in ((elsewhere, 400), ({"Origin": proxy.url}, 200)):
        answer = requests.get(polling, headers=headers, verify=proxy.trust, timeout=TIMEOUT_SECONDS)
        assert answer.status_code == status


def test_a_gm_who_comes_through_it_is_not_told_the_machines_addresses(proxy, gm_key):
    reach = through(proxy, "reach", gm_key, method="GET").json()
    assert reach == {"is_open": True, "port": None, "addresses": [], "link_address": None}


def test_each_table_is_kept_on_one_worker_and_handed_on_when_that_dies(
    tmp_path, postgresql, redis_server, monkeypatch
):
    with ExitStack() as stack:
        workers = []
        for name in "ab":
            (tmp_path / name).mkdir()
            workers.append(
                stack.enter_context(Server(tmp_path / name, postgresql, redis_server.url))
            )
        proxy = stack.enter_context(nginx_for(workers, tmp_path))
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", proxy.trust)
        host, keys = workers[0].host_key, {}

        def join(table, transport="websocket", is_named=True):
            query = f"?table={table}" if is_named else ""
            return stack.enter_context(closing(browser_at(proxy, keys[table], transport, query)))

        def keepers(table):
            opened = f"Table {table} is open"
            return [each for each in workers if opened in each.errors.read_text(encoding="utf-8")]

        # Ids are random, so tables are made until each worker has one.
        kept = {}
        while len(kept) < len(workers):
            assert len(keys) < 40
            made = through(proxy, "tables/from-file", host, YARD).json()
            table, keys[made["table"]] = made["table"], made["key"]
            named = {"Hexfall-Table": table}
            assert through(proxy, "encounters", keys[table], method="GET", headers=named).ok
            [keeper] = keepers(table)
            kept[keeper] = table
        for worker, table in kept.items():
            invitation = key_from(through(proxy, "invitation", keys[table]))
            assert through(proxy, "key", invitation, method="GET").json()["heroes"]
            assert through(proxy, f"tables/{table}/posting", host, method="GET").ok
            for transport in ("websocket", "polling"):
                join(table, transport).do("chat", text=transport)
            assert keepers(table) == [worker]
        channels = [f"hexfall-0-table-{table}" for table in kept.values()]
        with redis.Redis.from_url(redis_server.url) as queue:
            assert [count for _, count in queue.pubsub_numsub(*channels)] == [1, 1]

        # A client that names no table reaches one worker, so one of these is on both.
        for table in kept.values():
            named, unnamed = join(table), join(table, "polling", is_named=False)
            unnamed.do("chat", text="Unnamed")
            eventually(lambda: named.lines[-1] == "Unnamed")  # noqa: B023
            unnamed.close()

        dying, surviving = workers
        gm, bystander = join(kept[dying]), join(kept[surviving])
        first = gm.send("move", by="ace", to=[2, 0], id="once")
        before = gm.view()
        dying.kill()
        assert gm.shown_out.wait(TIMEOUT_SECONDS)
        gm = join(kept[dying], "polling")
        assert gm.send("move", by="ace", to=[2, 0], id="once") == first
        assert gm.view() == before
        gm.do("undo")
        bystander.do("chat", text="Undisturbed")

    logs = [(tmp_path / name).read_text(encoding="utf-8") for name in ("access.log", "error.log")]
    assert not any(key in str(logs) for key in (host, *keys.values()))
