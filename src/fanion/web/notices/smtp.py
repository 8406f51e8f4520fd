"""Django's SMTP backend, for passwords with accents and for computers that have no root certificates."""

import base64
import smtplib
import ssl
from functools import cached_property

import certifi
from django.core.mail.backends.smtp import EmailBackend

_SIGNED_IN = 235


class _Connection(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        """smtplib sends only ASCII, whereas AUTH PLAIN carries UTF-8 (RFC 4616)."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        credentials = base64.b64encode(f"\0{user}\0{password}".encode()).decode()
        code, reply = self.docmd("AUTH", f"PLAIN {credentials}")
        if code != _SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _TlsConnection(_Connection, smtplib.SMTP_SSL):
    pass


class Backend(EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsConnection if self.use_ssl else _Connection

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        """Trusts certifi's authorities as well as the system's, since python.org's macOS build has none."""
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        return context
