"""Typed arrays as src/learn/python.ts sends them, and as src/learn/packing.ts reads them."""
# ruff: noqa: ANN401 (NumPy arrays have no types here)

import base64
from typing import Any

import numpy as np

Json = dict[str, Any]


def read(array: Json) -> Any:
    return np.fromfile(array["file"], dtype=array["dtype"])


def packed(values: Any, dtype: str) -> Json:
    return {"dtype": dtype, "base64": base64.b64encode(np.ascontiguousarray(values, dtype).tobytes()).decode()}
