"""Addresses: which mean this computer, and which of its own a home network can reach."""

import ipaddress
import re

import ifaddr

# Linux and macOS name an adapter by its device, and Windows by its driver's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vnic|vbox|tun|tap|utun|wg|zt|lxc|lxd|cni)"
    r"|virtual|vmware|hyper-v|parallels|tailscale|wireguard|zerotier|vpn|tunnel",
    re.IGNORECASE,
)


def is_address(host: str | None) -> bool:
    try:
        ipaddress.ip_address(host or "")
    except ValueError:
        return False
    return True


def is_local(host: str | None) -> bool:
    """Return whether the name means "this computer" to whoever reads it."""
    if host and is_address(host):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return f".{host}".endswith(".localhost")


def lan_address() -> str | None:
    """Return this computer's likeliest address on a home network."""
    found = [
        # A computer is seldom its network's router, so an address in .1 is its own machines'.
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            ip.ip.endswith(".1"),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and (address := ipaddress.ip_address(ip.ip)).is_private
        and not (address.is_loopback or address.is_link_local)
    ]
    return min(found)[-1] if found else None
