"""A stand-in for a language model's chat API, on loopback. It answers with the safest cell."""

import json
import re
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from math import inf

from arena import View, analyze


class LanguageModel(HTTPServer):
    """It has an outage once it has no `answers_left`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Chat)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers_left = inf

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/v1/chat/completions" or self.server.answers_left <= 0:
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
            return
        self.server.answers_left -= 1
        question = request["messages"][-1]["content"]
        rows = re.findall("^[0-8H]+$", question, re.MULTILINE)
        x, y = analyze(View(rows, int(re.search(r"(\d+) mines", question)[1]))).safest
        message = {"content": f"Of these {len(rows)} rows, the safest cell is {x},{y}."}
        self.send_response(HTTPStatus.OK)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    def log_message(self, *_):
        pass
