"""The HTTP server on a free loopback port."""

import threading
from contextlib import contextmanager

import uvicorn

from nl2fol import Checker
from nl2fol.servers import http
from nl2fol.servers.protection import Access
from nl2fol.servers.shelf import Shelf

LONG_TEXT = " ".join(f"Boat {number} floats and drifts. So boat {number} floats." for number in range(40))


class Counting(Checker):
    """It counts the steps that it checks."""

    def __init__(self):
        super().__init__()
        self.steps, self.has_begun, self.has_ended = 0, threading.Event(), threading.Event()

    def _journal(self):
        self.steps += 1
        self.has_begun.set()
        return super()._journal()

    def check_steps(self, *text, **more):
        try:
            return super().check_steps(*text, **more)
        finally:
            self.has_ended.set()


@contextmanager
def serving(checker=None, token="", workers=2, waiting=4, shelf=None):
    app = http.application(checker or Checker(), Access.of("127.0.0.1", [], token), workers, waiting, shelf or Shelf())
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with http.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
