"""Who may come into a room, and as whom: tokens, passwords, names and the watchers rule."""

import re
from hashlib import sha256
from hmac import compare_digest

from arena.game import Rules
from arena.protocol import Code, Refused
from arena.referee.effects import Entropy, Event, HashPassword, JobNeeded
from arena.referee.roster import Roster, may_watch
from arena.referee.saved import Member, PasswordHash

_DEVICES = 8  # How many tokens a seat or a name remembers.


def token_holder(roster: Roster, token: str | None) -> Member | None:
    hashed = token and _hash(token)
    return next((member for member in roster.name_holders if hashed in member.tokens), None)


def is_among(token: str | None, hashes: list[str]) -> bool:
    return token is not None and _hash(token) in hashes


def is_well_formed(token: str) -> bool:
    """Say whether `token` has the same form as those that the server draws."""
    return bool(re.fullmatch("[0-9a-f]{32}", token))


def check_password(name: str, kept: PasswordHash | None, given: str | None, event: Event) -> None:
    """Refuse someone who has `name` but no token for it, unless they know its password."""
    if given is None or kept is None:
        alternative = "give its password, or " if kept else ""
        raise Refused(
            Code.NAME_TAKEN, f"the name {name} is taken here; {alternative}pick another name"
        )
    if not compare_digest(_hashed(given, kept.salt, event).digest, kept.digest):
        raise Refused(Code.BAD_PASSWORD, f"that is not the password of {name}")


def check_space(roster: Roster, member: Member, rules: Rules, watchers: int) -> None:
    """Refuse someone who needs a place, but would get no seat and may not watch."""
    if member is roster.owner or (member.wants_seat and len(roster.racers) < rules.seats):
        return
    if not may_watch(member.name, rules):
        full = "every seat is taken, and " if member.wants_seat else ""
        raise Refused(Code.NO_WATCHING, f"{full}the host does not let {member.name} watch")
    if len(roster.members) - len(roster.racers) >= watchers:
        raise Refused(Code.SERVER_FULL, f"the room already has {watchers} watchers")


def new_password(password: str | None, entropy: Entropy, event: Event) -> PasswordHash | None:
    if password is None:
        return None
    salt = event.done.salt if isinstance(event.done, PasswordHash) else entropy(16)
    return _hashed(password, salt, event)


def new_token(member: Member, entropy: Entropy) -> str:
    token = draw_token(entropy)
    member.tokens = with_token(member.tokens, token)
    return token


def draw_token(entropy: Entropy) -> str:
    return entropy(16).hex()


def with_token(hashes: list[str], token: str) -> list[str]:
    """Add the hash of `token` to `hashes` as the newest, dropping the oldest if need be."""
    hashed = _hash(token)
    return [*(other for other in hashes if other != hashed), hashed][-_DEVICES:]


def _hashed(password: str, salt: bytes, event: Event) -> PasswordHash:
    if isinstance(event.done, PasswordHash) and event.done.salt == salt:
        return event.done
    raise JobNeeded(HashPassword(password, salt))


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
