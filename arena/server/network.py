"""This machine's address on its network, found from its interfaces without sending anything."""

import socket
from ipaddress import ip_address

import psutil

# Containers, virtual machines and tunnels have addresses that a guest's phone cannot reach.
_VIRTUAL = (
    *("docker", "br-", "veth", "podman", "cni", "lxc", "lxd"),
    *("virbr", "vmnet", "vboxnet", "bridge"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)


def own_address(family: int) -> str:
    """Return the address of the first real interface that is up, or failing that of any other.

    A machine with no network has only its name.
    """
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == family
    ]
    found.sort(key=lambda pair: pair[0].startswith(_VIRTUAL))
    usable = (str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local))
    return next(usable, socket.gethostname())
