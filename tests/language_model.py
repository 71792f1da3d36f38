"""A stand-in for a language model's chat API, on loopback. It answers with the safest cell."""

import json
import re
import threading
from collections import deque
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from math import inf

from arena import View, analyze

HANG_UP = object()


class LanguageModel(HTTPServer):
    """It first gives its `mishaps`, and has an outage once it has no `answers_left`.

    A mishap is a status, `HANG_UP`, or the content of a bad answer.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Chat)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers_left = inf
        self.mishaps = deque()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.mishaps:
            answer = self.server.mishaps.popleft()
        elif self.path != "/v1/chat/completions" or self.server.answers_left <= 0:
            answer = HTTPStatus.SERVICE_UNAVAILABLE
        else:
            self.server.answers_left -= 1
            answer = _safest(request["messages"][-1]["content"])
        if isinstance(answer, int):
            self.send_error(answer)
        elif answer is not HANG_UP:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())

    def log_message(self, *_):
        pass


def _safest(question):
    rows = re.findall("^[0-8H]+$", question, re.MULTILINE)
    x, y = analyze(View(rows, int(re.search(r"(\d+) mines", question)[1]))).safest
    return f"Of these {len(rows)} rows, the safest cell is {x},{y}."
