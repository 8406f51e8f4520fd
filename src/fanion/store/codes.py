"""Codes that people read out or type: Crockford's base 32, which has no letter that looks like another."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def random_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def derived_code(purpose: str, length: int) -> str:
    """Derives a code from the installation's secret key, so that it can be shown again without being stored."""
    digest = salted_hmac("fanion.codes", purpose, algorithm="sha256").digest()
    return "".join(_ALPHABET[byte % 32] for byte in digest[:length])


def tidy(typed: str) -> str:
    return "".join(character for character in typed.upper().translate(_LOOKALIKES) if character.isalnum())


def grouped(code: str) -> str:
    return "-".join(code[start : start + 5] for start in range(0, len(code), 5))


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
