"""The Python end of src/python/bridge.ts: one JSON request a line in, one JSON reply a line out."""

import json
import os
import queue
import threading
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO


def _take_over(descriptor: int, replacement: int) -> int:
    """Keeps a standard stream for the protocol, so that a library that prints or prompts can't corrupt it."""
    private = os.dup(descriptor)
    os.dup2(replacement, descriptor)
    return private


def _listen(source: BinaryIO, requests: "queue.Queue[bytes]") -> None:
    for line in source:
        requests.put(line)
    # The pipe closes however the parent ends, so even a busy worker is never left an orphan.
    os._exit(0)


def serve(create: Callable[..., object]) -> None:
    """Answers until the parent goes. `start` makes the service, and every other request calls one of its methods."""
    source = os.fdopen(_take_over(0, os.open(os.devnull, os.O_RDONLY)), "rb")
    replies = os.fdopen(_take_over(1, 2), "w", encoding="ascii")
    requests: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()
    service: object = None
    while True:
        request = json.loads(requests.get())
        try:
            result: Any = None
            if request["method"] == "start":
                service = create(**request["parameters"])
            else:
                result = getattr(service, request["method"])(**request["parameters"])
            reply = json.dumps({"result": result}, allow_nan=False)
        except Exception as error:
            failure = {"kind": type(error).__name__, "message": str(error), "trace": traceback.format_exc()}
            reply = json.dumps({"error": failure})
        print(reply, file=replies, flush=True)
