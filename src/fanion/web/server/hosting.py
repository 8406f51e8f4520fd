"""Hosted mode: Fanion on the internet, behind a proxy that provides HTTPS."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

from fanion.engine import DAY, Refusal, say

_LOOPBACK = ("127.0.0.1", "::1")


def settings_for(public_url: str, proxies: Sequence[str] = ()) -> dict[str, Any]:
    """Returns the settings for a public address.

    HTTPS turns hosted mode on. Otherwise, only named proxies are trusted.
    """
    url = urlsplit(public_url)
    if url.scheme != "https":
        return {"FANION_PUBLIC_URL": public_url, "FANION_PROXIES": _networks(proxies)}
    host = url.hostname or ""
    return {
        "FANION_PUBLIC_URL": public_url,
        "FANION_PROXIES": _networks(proxies or _LOOPBACK),
        "FANION_HOSTED": True,
        "ALLOWED_HOSTS": [f"[{host}]" if ":" in host else host],
        "CSRF_TRUSTED_ORIGINS": [public_url],
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "LANGUAGE_COOKIE_SECURE": True,
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": url.netloc,
        "SECURE_REDIRECT_EXEMPT": ["^healthz$"],
        "SECURE_HSTS_SECONDS": 365 * DAY,
        # HSTS for subdomains, and preloading. Either would cut off a club's other sites that are on plain HTTP.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
    }


def _networks(proxies: Sequence[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(proxy, strict=False) for proxy in proxies]
    except ValueError:
        raise Refusal(say("--proxy takes an IP address or a network, like 10.0.0.5 or 172.17.0.0/16.")) from None
