"""How an operator wants a server run."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from arena.game import BadInput, Level, harmless, parse_level, validation_problem
from arena.protocol import Limits
from arena.storage import data_directory


@dataclass(frozen=True)
class Options:
    """Where a server listens, where it saves, and what it allows."""

    host: str = "127.0.0.1"
    port: int = 0  # Any free one.
    data: Path | None = None  # None keeps nothing on disk.
    limits: Limits = field(default_factory=Limits)
    tls: ssl.SSLContext | None = None
    origins: tuple[str, ...] = ()  # The web pages that may connect; "*" allows any.
    behind_proxy: bool = False
    ladders: Mapping[Level, str] = field(default_factory=dict)  # Each one's level, and its name.
    # Refuse any `Host` but a loopback name, so that no web site can point its own name here.
    private: bool = False


def default_data_directory() -> Path:
    return data_directory() / "server"


def parse_ladders(levels: list[str]) -> dict[Level, str]:
    ladders: dict[Level, str] = {}
    for text in levels:
        try:
            ladders.setdefault(parse_level(text), text.strip().lower())
        except BadInput as error:
            raise BadInput(f"--ladder {harmless(text)}: {error}") from None
    return ladders


def parse_limits(settings: list[str]) -> Limits:
    """Read `NAME=VALUE` settings into `Limits`."""
    changes = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        name = name.strip().replace("-", "_")
        if name not in Limits.__struct_fields__:
            names = ", ".join(Limits.__struct_fields__)
            raise BadInput(f"--limit {harmless(setting)}: write NAME=VALUE with one of {names}")
        changes[name] = value.strip()
    try:
        limits = msgspec.convert(changes, Limits, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"--limit {validation_problem(error)}") from None
    for name in changes:
        if not 0 < getattr(limits, name) <= 2**40:
            raise BadInput(f"--limit {name} must be above zero and at most {2**40}")
    return limits


def load_tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise BadInput("--tls-key needs --tls-cert")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        unfit = isinstance(error, ssl.SSLError)
        cause = "they are not a matching PEM pair with no passphrase" if unfit else error.strerror
        raise BadInput(f"cannot load the certificate {certificate} and its key: {cause}") from None
    return context
