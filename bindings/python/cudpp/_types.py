"""The types in signatures, and NumPy's rule for combining two types of item."""

import struct
from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypeVar


class AnyArray(Protocol):
    """An array of PyTorch, CuPy, JAX or NumPy."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def ndim(self) -> int: ...
    @property
    def dtype(self) -> object: ...


Array = TypeVar("Array", bound=AnyArray)
Values = TypeVar("Values", bound=AnyArray)
# An array of the caller's library, where no annotation can say more: its items have another type
# than the input's, or the code uses operators that only the libraries' own types have.
Native: TypeAlias = Any
ArrayLike: TypeAlias = AnyArray | Sequence[Any] | float
Offsets: TypeAlias = AnyArray | Sequence[int]
Operator: TypeAlias = Literal["sum", "prod", "min", "max"]


def is_float(name: str) -> bool:
    return "float" in name


def bits_of(name: str) -> int:
    return 8 if name == "bool" else int(name.lstrip("abfilnotu"))


def common_type(first: str, second: str) -> str:
    """The type that NumPy would give the sum of two arrays."""
    if first == second or second == "bool":
        return first
    if first == "bool":
        return second
    if is_float(first) and is_float(second):
        return f"float{max(bits_of(first), bits_of(second), 32)}"
    if is_float(first) or is_float(second):
        real, whole = (first, second) if is_float(first) else (second, first)
        needed = min(2 * bits_of(whole), 64)
        return real if bits_of(real) >= needed else f"float{needed}"
    if first[0] == second[0]:
        return first if bits_of(first) > bits_of(second) else second
    signed, unsigned = (first, second) if first[0] == "i" else (second, first)
    needed = max(bits_of(signed), 2 * bits_of(unsigned))
    return f"int{needed}" if needed <= 64 else "float64"


def packed_number(number: float, dtype: str) -> bytes:
    """Its bytes in that type. It raises as struct.pack does."""
    if dtype == "bfloat16":
        return struct.pack("<f", number)[2:]
    code = {"bool": "?", "float16": "e", "float32": "f", "float64": "d"}.get(dtype)
    signed = {8: "b", 16: "h", 32: "i", 64: "q"}[bits_of(dtype)]
    return struct.pack("<" + (code or (signed.upper() if dtype[0] == "u" else signed)), number)
