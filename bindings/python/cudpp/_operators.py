"""Scans and reduces with the caller's own operator."""

import ctypes
import struct
from typing import SupportsIndex

from cudpp import _core
from cudpp._libraries import library_of
from cudpp._libraries.base import Library, name_of_type
from cudpp._types import Array, Native, Offsets, Values, packed_number


def _flattened(identity: Native) -> tuple[tuple[int, ...], list[float]]:
    """Its shape, and its numbers."""
    value = identity.tolist() if hasattr(identity, "tolist") else identity
    if not isinstance(value, (list, tuple)):
        return (), [value]
    parts = [_flattened(part) for part in value]
    if len({shape for shape, _ in parts}) != 1:
        raise ValueError("identity must be a number, or lists of them that have equal lengths")
    return (len(parts), *parts[0][0]), [number for _, numbers in parts for number in numbers]


class Operator:
    """An associative way to combine two items of up to 32 bytes, which need not commute.

    An item has the shape of `identity`, and fills the last axes of an array of `dtype`. For arrays
    on a GPU, `source` is CUDA C++ that defines `Item combine(Item left, Item right)`. For those on
    the host, `on_cpu` is a C function of three pointers (out, left, right), from ctypes or as its
    address.

    >>> import ctypes
    >>> Pair = ctypes.POINTER(ctypes.c_int64 * 2)
    >>> @ctypes.CFUNCTYPE(None, Pair, Pair, Pair)
    ... def widen(out, a, b):
    ...     out[0][:] = min(a[0][0], b[0][0]), max(a[0][1], b[0][1])
    >>> span = cudpp.Operator(
    ...     '''struct Span { long long low, high; };
    ...     Span combine(Span a, Span b) { return {min(a.low, b.low), max(a.high, b.high)}; }''',
    ...     identity=[2**63 - 1, -(2**63)], dtype="int64", on_cpu=widen,
    ... )
    >>> span.reduce(np.array([[3, 4], [1, 2], [5, 9]]))
    array([1, 9])
    """

    def __init__(
        self,
        source: str | None,
        identity: Native,
        dtype: object = "float32",
        *,
        on_cpu: Native = None,
    ) -> None:
        self._dtype = name_of_type(dtype)
        self._shape, numbers = _flattened(identity)
        try:
            item = b"".join(packed_number(number, self._dtype) for number in numbers)
        except (struct.error, OverflowError) as error:
            raise ValueError(f"identity = {identity!r} does not hold {self._dtype}") from error
        if source is not None and "\0" in source:
            raise ValueError("source has a null character")
        if not (on_cpu is None or isinstance(on_cpu, int) or hasattr(on_cpu, "argtypes")):
            raise TypeError("on_cpu must be a C function from ctypes, or its address")
        self._on_cpu = on_cpu  # The library has only its address.
        address = ctypes.cast(on_cpu or 0, ctypes.c_void_p).value or 0
        self._handle = _core.make_operator(source, item, address)

    def scan(
        self,
        x: Array,
        *,
        axis: SupportsIndex = -1,
        reverse: bool = False,
        exclusive: bool = False,
        offsets: Offsets | None = None,
    ) -> Array:
        """Running results, with the options of `cumsum`. An item's own axes do not count.

        With `reverse`, the left item is the one at the higher index.
        """
        library = self._library_for(x, "x")
        offsets = None if offsets is None else library.array(offsets, "offsets", x)
        results: Array = library.plain("Operator.scan").own_scan(
            self._handle, len(self._shape), x, axis, reverse, exclusive, offsets
        )
        return results

    def reduce(
        self, x: Array, *, axis: SupportsIndex = -1, offsets: Offsets | None = None
    ) -> Array:
        """The items along an axis combined, or those of each segment that `offsets` marks."""
        library = self._library_for(x, "x")
        offsets = None if offsets is None else library.array(offsets, "offsets", x)
        results: Array = library.plain("Operator.reduce").own_reduce(
            self._handle, len(self._shape), x, axis, offsets
        )
        return results

    def reduce_by_key(self, keys: Array, values: Values) -> tuple[Array, Values]:
        """The key of each run of equal adjacent keys, and its values combined."""
        library = library_of(keys, "keys")
        library.refuse_gradient("Operator.reduce_by_key", keys)
        carried = library.array(values, "values", keys, self._dtype)
        return (
            self._library_for(carried, "values")
            .plain("Operator.reduce_by_key")
            .own_reduce_by_key(self._handle, len(self._shape), keys, carried)
        )

    def _library_for(self, x: Native, name: str) -> Library:
        library = library_of(x, name)
        library.refuse_gradient("Operator", x)
        if (given := library.type_name(x, name)) != self._dtype:
            raise TypeError(f"{name} holds {given}, but the operator takes {self._dtype}")
        outer = x.ndim - len(self._shape)
        if outer < 1 or tuple(x.shape[outer:]) != self._shape:
            raise ValueError(
                f"{name} of shape {tuple(x.shape)} is no array of items of shape {self._shape}"
            )
        return library

    def __repr__(self) -> str:
        return f"<cudpp.Operator on {self._dtype} of shape {self._shape}>"
