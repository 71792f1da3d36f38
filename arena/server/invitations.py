"""Tell a web page what to show guests: an address that they can reach, and its QR code."""

import re
from urllib.parse import parse_qs

from arena.client import invitation
from arena.protocol import PageInvitation

QR_SECONDS = 0.01

_ROOM_ADDRESS = re.compile(r"http(s?://[!-~]{1,200})/#(\w{1,20})", re.ASCII)
_QR_BORDER = 3


def page_invitation(query: str, on_network: str | None) -> PageInvitation | None:
    """Answer for the `address` in `query`, or return None if it is not a room's.

    The page gives its own address, since only the browser knows a path that a proxy has added.
    """
    import segno  # Most commands draw no QR code, and should not wait for this import.

    if not (asked := _ROOM_ADDRESS.fullmatch(parse_qs(query).get("address", [""])[0])):
        return None
    invited = invitation(f"ws{asked[1]}", on_network, asked[2])
    if invited.warning:
        return PageInvitation(None, [])
    rows = segno.make_qr(invited.page).matrix_iter(border=_QR_BORDER)
    return PageInvitation(invited.page, ["".join(map(str, row)) for row in rows])
