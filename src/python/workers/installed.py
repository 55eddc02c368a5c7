"""Tells what a Python environment holds."""

import platform
from importlib import metadata
from typing import Any

from bridge import serve


def version_of(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def gpu_name() -> str | None:
    if version_of("torch") is None:
        return None
    import torch

    if torch.cuda.is_available():
        return str(torch.cuda.get_device_name())
    return "Apple (MPS)" if torch.backends.mps.is_available() else None


class Installed:
    def report(self, packages: list[str]) -> dict[str, Any]:
        versions = {package: version_of(package) for package in packages}
        return {"python": platform.python_version(), "packages": versions, "gpu": gpu_name()}


serve(Installed)
