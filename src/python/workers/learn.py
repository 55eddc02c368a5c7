"""Hands calls to fitting.py, which is imported late so that a missing package is an answer and not a crash."""

from bridge import serve


def create() -> object:
    import fitting

    return fitting


serve(create)
