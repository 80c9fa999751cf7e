"""deploy/nginx.conf, in a real nginx on loopback, with only its names and ports changed."""

import io
import random
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from PIL import Image

from tests.server.client import TIMEOUT_SECONDS, YARD, Browser, api, key_from

CONFIG = Path(__file__).parent.parent / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    certificate = folder / "fullchain.pem"
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = CONFIG.read_text(encoding="utf-8")
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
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
    trusting = ssl.create_default_context(cafile=proxy.trust)
    options = {"origin": proxy.url, "sslopt": {"context": trusting}}
    gm = Browser(proxy.url, gm_key, transport, websocket_extra_options=options)
    try:
        gm.do("move", by="ace", to=[2, 0])
        assert (gm.io.transport(), gm.token("ace")["at"]) == (transport, [2, 0])
    finally:
        gm.close()
    assert gm_key not in (proxy.folder / "access.log").read_text(encoding="utf-8")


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
