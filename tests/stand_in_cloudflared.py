"""Stands in for cloudflared and for Cloudflare's edge, on loopback only.

Usage: stand_in_cloudflared.py FOLDER tunnel [OPTIONS]. In FOLDER, it writes `running.json`, and
obeys the word in `mood`. A browser reaches its made-up HTTPS address by using it as a proxy. It
never connects to anything but its `--url`.
"""

import argparse
import asyncio
import json
import os
import secrets
import ssl
import sys
import time
from contextlib import suppress
from pathlib import Path

MAX_UPLOAD = 100_000_000
VISITOR = "203.0.113.7"
FAILURES = {
    "offline": 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
    "dial tcp: lookup api.trycloudflare.com: no such host",
    "busy": "quick tunnel provisioning failed with status 429: error code: 1015",
}

folder = Path(sys.argv[1])
parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["tunnel"])
parser.add_argument("--url", required=True)
parser.add_argument("--config", type=Path, default=folder / "config.yml")
parser.add_argument("--no-autoupdate", action="store_true")
parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
parser.add_argument("--metrics")
options = parser.parse_args(sys.argv[2:])
hostname = f"stand-in-{secrets.token_hex(4)}.trycloudflare.com"


def log(level, message):
    if level != "INF" or os.environ.get("TUNNEL_LOGLEVEL", "info") == "info":
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        print(now, level, message, file=sys.stderr, flush=True)


def mood():
    with suppress(FileNotFoundError):
        return (folder / "mood").read_text(encoding="utf-8")


def refuse(writer, status):
    page = f"<html><h1>{status}</h1><center>cloudflare</center></html>"
    head = f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {len(page)}"
    writer.write(f"{head}\r\nContent-Type: text/html\r\n\r\n{page}".encode())


async def read_head(reader):
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    return first, {name.lower(): value for name, value in (each.split(": ", 1) for each in lines)}


async def copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def forward(reader, writer):
    first, headers = await read_head(reader)
    if first.startswith(f"CONNECT {hostname}:443 "):
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
        await writer.start_tls(tls)
        first, headers = await read_head(reader)
    if first.startswith("CONNECT") or mood() == "cut off":
        refuse(writer, "530 No Tunnel")
        return
    if (size := int(headers.pop("content-length", 0))) > MAX_UPLOAD:
        refuse(writer, "413 Payload Too Large")
        return
    headers |= {
        "cf-connecting-ip": VISITOR,
        "cf-ray": f"{secrets.token_hex(8)}-LHR",
        "cf-visitor": '{"scheme":"https"}',
        "cdn-loop": "cloudflare",
        "x-forwarded-for": ",".join(filter(None, (headers.get("x-forwarded-for"), VISITOR))),
        "x-forwarded-proto": "https",
        "connection": "Upgrade" if "upgrade" in headers else "close",
    }
    if size:  # as it does whenever the edge gives it no length
        headers["transfer-encoding"] = "chunked"
    host, port = options.url.removeprefix("http://").split(":")
    assert host == "127.0.0.1"
    answer, origin = await asyncio.open_connection(host, port)
    lines = [first, *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    origin.write("\r\n".join(lines).encode("latin-1"))
    while size:
        size -= len(data := await reader.readexactly(min(size, 16384)))
        origin.write(b"%x\r\n%s\r\n%s" % (len(data), data, b"" if size else b"0\r\n\r\n"))
        await origin.drain()
    await asyncio.gather(copy(reader, origin), copy(answer, writer))


async def serve(reader, writer):
    with suppress(OSError, EOFError):
        await forward(reader, writer)
    writer.close()


async def main():
    if options.config.exists() and "ingress" in options.config.read_text(encoding="utf-8"):
        sys.exit("Use `cloudflared tunnel run` to start tunnel home-lab")
    log(
        "INF", "Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)"
    )
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if mood() in FAILURES:
        sys.exit(FAILURES[mood()])
    edge = await asyncio.start_server(serve, "127.0.0.1", 0)
    running = {"pid": os.getpid(), "port": edge.sockets[0].getsockname()[1], "url": options.url}
    (folder / "running.json").write_text(json.dumps(running), encoding="utf-8")
    created = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"  # fmt: skip # noqa: E501
    border = f"+{'-' * (len(created) + 4)}+"
    for line in border, f"|  {created}  |", f"|  https://{hostname:{len(created) - 8}}  |", border:
        log("INF", line)
    was_connected = None
    while mood() != "crash":
        if (is_connected := mood() != "cut off") != was_connected:
            if was_connected := is_connected:
                log("INF", "Registered tunnel connection connIndex=0 location=lhr13 protocol=quic")
            else:
                log("ERR", 'Failed to dial a quic connection error="timeout" connIndex=0')
                log("INF", "Retrying connection in up to 2s connIndex=0")
        await asyncio.sleep(0.05)
    log("ERR", "no more connections active and exiting")
    os._exit(1)


asyncio.run(main())
