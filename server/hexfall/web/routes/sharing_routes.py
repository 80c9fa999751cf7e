"""The routes by which the host opens and closes the server, and a GM learns its address."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta
from msgspec.structs import replace

from hexfall.store.store import Store
from hexfall.web.addresses import ServerAddresses, server_addresses
from hexfall.web.origins import is_from_this_machine
from hexfall.web.routes.api import authenticate, body, reply
from hexfall.web.sharing.lasting_address import origin_of
from hexfall.web.sharing.network import NetworkStatus
from hexfall.web.sharing.sharing import Sharing
from hexfall.web.sharing.tunnel import TunnelStatus
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Value


class SharingStatus(Value, frozen=True):
    link_address: str | None
    lasting_address: str | None
    can_open: bool
    tunnel: TunnelStatus
    network: NetworkStatus | None
    """Only a browser on the server's machine is told this."""


class Address(Value, frozen=True):
    address: Annotated[str, Meta(max_length=300)] | None


class TunnelSwitch(Value, frozen=True):
    open: bool


def routes(store: Store, sharing: Sharing) -> Blueprint:
    api = Blueprint("sharing", __name__, url_prefix="/api")

    def status() -> Response:
        is_here = is_from_this_machine(request.environ)
        return reply(
            SharingStatus(
                sharing.link_address() if is_here else sharing.public_address(),
                store.host_settings.get("lasting_address"),
                sharing.can_open,
                sharing.tunnel.status,
                sharing.network.status() if is_here else None,
            )
        )

    def require_one_worker() -> None:
        if not sharing.can_open:
            raise Refusal("Several workers need a proxy. Set its address as the lasting address.")

    @api.get("/reach")
    def reach() -> Response:
        authenticate(store, "gm")
        # Through a proxy or into a container, this machine's own addresses would only mislead.
        if not is_from_this_machine(request.environ):
            return reply(ServerAddresses(is_open=True, link_address=sharing.public_address()))
        own = server_addresses(*sharing.listening)
        is_open = own.is_open or bool(sharing.network.link_address())
        return reply(replace(own, is_open=is_open, link_address=sharing.link_address()))

    @api.get("/sharing")
    def read_status() -> Response:
        authenticate(store, "host")
        return status()

    @api.post("/sharing/network")
    def set_network() -> Response:
        authenticate(store, "host")
        if (address := body(Address).address) is None:
            sharing.network.close()
            return status()
        require_one_worker()
        if not is_from_this_machine(request.environ):
            raise Refusal("Only a browser on the server's own computer can open it to its network.")
        sharing.network.open(address)
        return status()

    @api.post("/sharing/tunnel")
    def set_tunnel() -> Response:
        authenticate(store, "host")
        if body(TunnelSwitch).open:
            require_one_worker()
            sharing.tunnel.start()
        else:
            sharing.tunnel.close()
        return status()

    @api.post("/sharing/lasting-address")
    def set_lasting_address() -> Response:
        authenticate(store, "host")
        address = body(Address).address
        store.host_settings.set("lasting_address", None if address is None else origin_of(address))
        return status()

    return api
