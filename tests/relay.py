"""A relay to a server on this machine, which can lose what it says and cut its connections."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, server):
        self.server = server
        self.up = True
        self.deaf = False
        self.lost = threading.Event()  # Set once something has been lost.
        self._port = urlsplit(server).port
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"ws://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        """Drop every connection, and any new one until `up` is set again."""
        self.up = False
        while self._sockets:
            with self._sockets.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in (near, far, False), (far, near, True):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, from_server):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if from_server and self.deaf:
                    self.lost.set()
                else:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
