"""What cudpp needs of an array library. The defaults suit those that follow NumPy."""

import contextlib
import operator
import sys
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple, Protocol, SupportsIndex

from cudpp import _core
from cudpp._types import Native, common_type


class Differentiable(Protocol):
    """The verbs of `_core.Framework` that a library may run as operators of its own."""

    def scan(
        self,
        x: Native,
        op: str,
        axis: SupportsIndex,
        reverse: bool,
        exclusive: bool,
        offsets: Native,
        /,
    ) -> Native: ...
    def recurrence(self, a: Native, b: Native, axis: SupportsIndex, reverse: bool, /) -> Native: ...
    def reduce(self, x: Native, op: str, offsets: Native, /) -> Native: ...
    def sort(
        self,
        x: Native,
        values: None,
        descending: bool,
        offsets: Native,
        keys: bool,
        indices: bool,
        /,
    ) -> tuple[Native, Native]: ...
    def top_k(self, x: Native, k: SupportsIndex, largest: bool, /) -> tuple[Native, Native]: ...


class Shortcuts(NamedTuple):
    """Native functions that spare the extension module calls into Python, for the usual arrays."""

    is_lazy: Callable[[Native], bool]  # Whether an array's memory does not hold its values yet.
    empty_on_host: Callable[..., Native]  # These two take a shape, strides and one of `dtypes`.
    empty_on_current_gpu: Callable[..., Native]
    current_gpu: Callable[[], int]
    dtypes: tuple[object, ...]  # In the order of TYPE_NAMES.


def name_of_class(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")


def name_of_type(dtype: object) -> str:
    """Of a type of item, given by its name or as any framework has it."""
    name = getattr(dtype, "__name__", str(dtype)).removeprefix("torch.")
    return Library.checked_type(name, "dtype")


def is_numpy_scalar(value: object) -> bool:
    return "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].generic)


def broadcast_shape(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...] | None:
    ndim = max(len(first), len(second))
    padded = [(1,) * (ndim - len(shape)) + tuple(shape) for shape in (first, second)]
    pairs = list(zip(*padded, strict=True))
    if any(one != other and one != 1 and other != 1 for one, other in pairs):
        return None
    return tuple(other if one == 1 else one for one, other in pairs)


def checked_axis(axis: SupportsIndex, ndim: int) -> int:
    """The axis, counted from the first."""
    number = operator.index(axis)
    if not -ndim <= number < ndim:
        raise _core.AxisError(f"axis {number} is out of bounds for an array of {ndim} dimensions")
    return number % ndim


class Library:
    xp: ModuleType  # Its functions, by NumPy's names.
    array_type: type
    array_noun: str

    # For arrays of exactly array_type, in place of packed(), export() and empty().
    shortcuts: Shortcuts | None = None

    # If it is set, results and scratch come from cudpp's own memory, and each call waits. It turns
    # a DLPack producer into an array on the device of its second argument.
    adopt: Callable[[object, Native], Native] | None = None

    def __init__(self) -> None:
        self.core = _core.Framework(self)
        self._type_names: dict[object, str] = {}

    # What the extension module calls.

    def packed(self, x: Native, name: str) -> Native:
        """x, or a copy in C order. It refuses what cudpp cannot take."""
        raise NotImplementedError

    def export(self, x: Native) -> object:
        """A DLPack capsule or producer, with no waiting between streams."""
        return x

    def empty(self, like: Native, shape: tuple[int, ...], dtype: str) -> Native:
        with self.scope(like):
            return self.xp.empty(shape, dtype)

    def stream(self, gpu: int) -> int:
        return 0

    def out_of_memory(self, message: str) -> Exception:
        return MemoryError(message)

    # The choice of verbs.

    def differentiable(self, *inputs: Native) -> Differentiable:
        return self.core

    def plain(self, function: str) -> _core.Framework:
        """The verbs, for a function that is no operator."""
        return self.core

    def refuse_gradient(self, function: str, *inputs: Native) -> None:
        """Raises if the function would lose the gradient of any of these."""

    # What the public functions build on.

    def scope(self, like: Native) -> contextlib.AbstractContextManager[object]:
        """Within it, xp works on that array's device, and keeps 64-bit types."""
        return contextlib.nullcontext()

    def is_on_host(self, x: Native) -> bool:
        return False

    def type_name(self, x: Native, name: str = "x") -> str:
        found = self._type_names.get(x.dtype)
        if found is None:
            found = self._type_names[x.dtype] = self.checked_type(x.dtype.name, name)
        return found

    @staticmethod
    def checked_type(dtype: str, name: str) -> str:
        if dtype not in _core.TYPE_NAMES:
            raise TypeError(
                f"{name} holds {dtype}, but cudpp takes bools, integers and floats of 16 to 64 bits"
            )
        return dtype

    def array(self, value: object, name: str, like: Native, dtype: str | None = None) -> Native:
        """A further argument of a call. Numbers and lists of them become arrays, of `dtype`."""
        if isinstance(value, self.array_type):
            return value
        if value is None or isinstance(value, str):
            raise TypeError(f"{name} must be an array, not {value!r}")
        if hasattr(value, "__dlpack__") and not is_numpy_scalar(value):
            raise TypeError(
                f"{name} is a {name_of_class(type(value))}, but goes with {self.array_noun}; "
                "the arrays of a call must be of one library"
            )
        return self.from_python(value, like, dtype)

    def check_same_device(self, x: Native, name: str, other: Native, other_name: str) -> None:
        """For an array that the extension module will not see."""
        here, there = (
            getattr(x, "device", None),
            getattr(other, "device", None),
        )  # NumPy 1 has none.
        if here != there:
            raise ValueError(f"{name} is on {here}, but {other_name} is on {there}")

    def from_python(self, value: object, like: Native, dtype: str | None) -> Native:
        with self.scope(like):
            return self.xp.asarray(value, dtype=dtype)

    def astype(self, x: Native, dtype: str, name: str = "x") -> Native:
        if self.type_name(x, name) == dtype:
            return x
        with self.scope(x):
            return x.astype(dtype)

    def promoted(
        self, first: Native, second: Native, names: tuple[str, str]
    ) -> tuple[Native, Native]:
        """Both, with the type of item that NumPy would compare them in."""
        if first.dtype == second.dtype:
            return first, second
        dtype = common_type(self.type_name(first, names[0]), self.type_name(second, names[1]))
        return self.astype(first, dtype), self.astype(second, dtype)

    def broadcast(self, arrays: dict[str, Native]) -> list[Native]:
        """The arrays, which have these names, in one shape."""
        each = list(arrays.values())
        if all(x.shape == each[0].shape for x in each):
            return each
        shape: tuple[int, ...] | None = ()
        for x in each:
            shape = None if shape is None else broadcast_shape(shape, x.shape)
        if shape is None:
            shapes = (f"{name} has the shape {tuple(x.shape)}" for name, x in arrays.items())
            raise ValueError(f"the arrays do not broadcast together: {', '.join(shapes)}")
        with self.scope(each[-1]):
            return [self.xp.broadcast_to(x, shape) for x in each]

    def flat(self, x: Native) -> Native:
        if x.ndim == 1:
            return x
        with self.scope(x):
            return self.xp.ravel(x)

    def moveaxis(self, x: Native, source: SupportsIndex, destination: SupportsIndex) -> Native:
        start, end = checked_axis(source, x.ndim), checked_axis(destination, x.ndim)
        if start == end:
            return x
        with self.scope(x):
            return self.xp.moveaxis(x, start, end)

    def take_along_axis(self, x: Native, indices: Native, axis: int) -> Native:
        with self.scope(x):
            return self.xp.take_along_axis(x, indices, axis)

    def arange(self, count: int, dtype: str, like: Native) -> Native:
        with self.scope(like):
            return self.xp.arange(count, dtype=dtype)

    def with_last(self, x: Native, value: Native) -> Native:
        """x, which it may change, with its last item replaced."""
        x[-1:] = value
        return x
