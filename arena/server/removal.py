"""An operator's removal of a name from the ladder, while the server runs or not."""

import sqlite3
from contextlib import closing
from pathlib import Path

from arena.game import BadInput, clean_name, name_key
from arena.server.schema import SERVER_DATA
from arena.server.store import read_room_store
from arena.storage import cannot, writing


def remove_name(directory: Path, name: str) -> None:
    """Leave a note in the data, on which its server acts within seconds, or when it starts."""
    name = clean_name(name)
    with read_room_store(directory) as store:
        if store is None:
            raise BadInput(f"{directory} holds no server data; give the server's own --data")
        if name_key(name) not in {claim.key for claim in store.claims()}:
            raise BadInput(f"nobody on the ladder in {directory} is named {name}")
    try:
        with closing(writing(directory, SERVER_DATA)) as database, database:
            database.execute("REPLACE INTO removals VALUES (?)", (name_key(name),))
    except sqlite3.Error as error:
        raise cannot("write", directory / SERVER_DATA.filename, error) from None
