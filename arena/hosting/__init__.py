"""Hold a room and seat bots in it: what `race`, `room`, `bot`, `play` and `ladder` share."""

# mypy: implicit-reexport
from arena.hosting.browser_play import open_page, serve_to_browser
from arena.hosting.host_commands import rule_value
from arena.hosting.hosted_room import HostedRoom, watchable_pace
from arena.hosting.ladder_bot import LadderBot, LadderRun
from arena.hosting.private_servers import PrivateServers
from arena.hosting.room_files import RoomOutputs
from arena.hosting.seating import Guest
