"""Turns what a caller gives into arrays and numbers, or says what is wrong with it."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The largest magnitude that the library takes.
LIMIT = 2.0**30


def array_of(name: str, value: ArrayLike, dtype: str) -> NDArray[Any]:
    """A new array. Integers must fit, but may be negative, as ~layer is."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not an array: {error}") from None
    wanted = np.dtype(dtype)
    if array.size > 0 and array.dtype.kind not in ("biuf" if wanted.kind == "f" else "biu"):
        found = f"an array of {array.dtype}" if array.ndim else type(value).__name__
        raise TypeError(f"{name} must hold {'numbers' if wanted.kind == 'f' else 'integers'}, not {found}")
    if array.size > 0 and wanted.kind == "u":
        bits = 8 * wanted.itemsize
        if int(array.min()) < -(1 << bits - 1) or int(array.max()) >= 1 << bits:
            raise ValueError(f"{name} must fit in {bits} bits")
    with np.errstate(over="ignore"):
        return array.astype(wanted, order="C")


def column(name: str, value: ArrayLike, dtype: str, width: int) -> NDArray[Any]:
    """One item or a row of items, each of width numbers. The extension calls this too."""
    array = array_of(name, value, dtype)
    if width == 2 and array.shape == (0,):
        return array.reshape(0, 2)
    if array.ndim > width or (width == 2 and array.shape[-1:] != (2,)):
        forms = "(n, 2) or (2,)" if width == 2 else "(n,), or be one number"
        raise ValueError(f"{name} must have the shape {forms}, not {array.shape}")
    return array


def number(name: str, value: float, low: float = 0, high: float = LIMIT) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low:g} to {high:g}, not {value}")
    return float(value)


def integer(name: str, value: int, low: int = 0, high: int = 0xFFFFFFFF) -> int:
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return int(number(name, value, low, high))


def pair(name: str, value: ArrayLike, low: float) -> tuple[float, float]:
    array = array_of(name, value, "f8")
    if array.shape != (2,):
        raise ValueError(f"{name} must have the shape (2,), not {array.shape}")
    return number(name, array[0], low), number(name, array[1], low)
