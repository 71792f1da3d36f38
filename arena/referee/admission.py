"""Who may come into a room, and as whom: tokens, passwords, names and the watchers rule."""

from hashlib import sha256
from hmac import compare_digest

from arena.game import Role, Rules
from arena.protocol import Code, Hello, Join, Refused
from arena.referee.effects import Entropy, Event, HashPassword, Needs
from arena.referee.roster import Roster, may_watch
from arena.referee.saved import Member, PasswordHash

_DEVICES = 8  # The tokens that a seat remembers.


def token_holder(roster: Roster, token: str | None) -> Member | None:
    hashed = token and _hash(token)
    return next((member for member in roster.members if hashed in member.tokens), None)


def recover(member: Member, password: str | None, event: Event) -> Member:
    """Let someone with `member`'s name, but no token, have that seat."""
    if password is None or member.password is None:
        way_back = "give its password, or " if member.password else ""
        raise Refused(
            Code.NAME_TAKEN, f"the name {member.name} is taken here; {way_back}pick another name"
        )
    given = _hashed(password, member.password.salt, event)
    if not compare_digest(given.digest, member.password.digest):
        raise Refused(Code.BAD_PASSWORD, f"that is not the password of {member.name}")
    return member


def check_space(roster: Roster, hello: Hello, join: Join, rules: Rules, watchers: int) -> None:
    """Refuse a newcomer who would have neither a seat nor leave to watch."""
    if join.role is Role.RACER and roster.seat_is_free:
        return
    if not may_watch(hello.name, rules):
        full = "every seat is taken, and " if join.role is Role.RACER else ""
        raise Refused(Code.NO_WATCHING, f"{full}the host does not let {hello.name} watch")
    if len(roster.members) - len(roster.racers) >= watchers:
        raise Refused(Code.SERVER_FULL, f"the room already has {watchers} watchers")


def new_password(password: str | None, entropy: Entropy, event: Event) -> PasswordHash | None:
    if password is None:
        return None
    salt = event.done.salt if isinstance(event.done, PasswordHash) else entropy(16)
    return _hashed(password, salt, event)


def new_token(member: Member, entropy: Entropy) -> str:
    token = entropy(16).hex()
    member.tokens = [*member.tokens, _hash(token)][-_DEVICES:]
    return token


def _hashed(password: str, salt: bytes, event: Event) -> PasswordHash:
    if isinstance(event.done, PasswordHash) and event.done.salt == salt:
        return event.done
    raise Needs(HashPassword(password, salt))


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
