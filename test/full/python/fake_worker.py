"""A worker that misbehaves on request."""

import os
import signal
import sys
import time
from pathlib import Path

from bridge import serve

print("a banner, before the protocol starts", flush=True)


class Fake:
    def __init__(self, greeting=""):
        self.greeting = greeting
        if greeting == "refuse":
            raise ValueError("no such greeting")

    def echo(self, value):
        print('{"result": "noise from a library"}', flush=True)
        return [self.greeting, value]

    def pid(self):
        return os.getpid()

    def fail(self):
        raise KeyError("missing")

    def crash(self):
        print("out of memory", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)

    def spin(self, marker):
        Path(marker).write_text(str(os.getpid()))
        while True:
            pass

    def once(self, marker, fault):
        if not Path(marker).exists():
            Path(marker).touch()
            if fault == "crash":
                self.crash()
            time.sleep(600)
        return self.greeting


serve(Fake)
