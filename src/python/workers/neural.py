"""Hands calls to networks/, which is imported late so that a missing package is an answer and not a crash."""

from bridge import serve


def create() -> object:
    from networks.service import Service

    return Service()


serve(create)
