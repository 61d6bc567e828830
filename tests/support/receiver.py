"""A record system's end of the webhook, on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver(ThreadingHTTPServer):
    """It plays `script` a step a request: a status, "hang" or "drop". After that it answers 204."""

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/notes"
        self.script, self.requests, self.taken = list(script), [], []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        step = server.script.pop(0) if server.script else 204
        server.requests.append((self.path, self.headers, body))
        if step == "hang":
            server.closing.wait()
        elif step != "drop":
            if step == 204:
                server.taken.append(json.loads(body))
            with suppress(OSError):
                self.send_response(step)
                self.send_header("location", "/elsewhere")
                self.end_headers()

    def log_message(self, *_):
        pass
