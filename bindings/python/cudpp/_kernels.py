"""The caller's own kernels."""

import operator
from collections.abc import Sequence
from typing import SupportsIndex

from cudpp import _core
from cudpp._libraries import library_of
from cudpp._libraries.base import is_numpy_scalar
from cudpp._textures import TexelView
from cudpp._types import Native

Extent = SupportsIndex | Sequence[SupportsIndex]


def _along_three_axes(extent: Extent, name: str) -> list[int]:
    sizes = [
        operator.index(size) for size in (extent if isinstance(extent, Sequence) else [extent])
    ]
    if not 1 <= len(sizes) <= 3 or not all(0 <= size < 2**32 for size in sizes):
        raise ValueError(f"{name} must be one to three numbers from 0 to 2**32 - 1, not {extent}")
    return sizes + [1] * (3 - len(sizes))


class Module:
    """Kernels that NVRTC compiles from CUDA C++ for one GPU, with options such as "-DWIDTH=4".

    A source that does not compile raises ValueError with the compiler's log, which calls it `name`.
    The attribute `log` has any warnings.
    """

    def __init__(
        self, source: str, options: Sequence[str] = (), *, name: str = "source", gpu: int = 0
    ) -> None:
        if isinstance(options, str):
            raise TypeError("options must be a list of strings, and not one string")
        if any("\0" in text for text in (source, *options)):
            raise ValueError("the source or an option has a null character")
        self._handle, log = _core.compile_module(gpu, source, name, options)
        self.log: str = log

    def launch(
        self,
        kernel: str,
        blocks: Extent,
        threads: Extent,
        *arguments: Native,
        shared_bytes: int = 0,
        stream: int | None = None,
    ) -> None:
        """Queues the extern "C" kernel of that name.

        An argument is a contiguous array on the module's GPU, a texture or a surface, or the bytes
        of a value: numpy.float32(2) or ctypes.c_int(3), for example. `stream` is the address of
        one. By default it is the current one of the first array's framework, or with no array the
        default stream.
        """
        values: list[bytes] = []
        waits = False
        for argument in arguments:
            if isinstance(argument, TexelView):
                values.append(argument.object.to_bytes(8, "little"))
            elif type(argument) in (bool, int, float):
                raise TypeError(
                    f"the argument {argument!r} has no size; pass a number of NumPy's or of ctypes"
                )
            elif hasattr(argument, "__dlpack__") and not is_numpy_scalar(argument):
                library = library_of(argument, "an argument")
                library.refuse_gradient("Module.launch", argument)
                address, current = library.plain("Module.launch").locate(self._handle, argument)
                values.append(address.to_bytes(8, "little"))
                stream = current if stream is None else stream
                waits |= library.adopt is not None  # Its stream is hidden.
            else:
                values.append(bytes(memoryview(argument)))
        shape = _along_three_axes(blocks, "blocks"), _along_three_axes(threads, "threads")
        _core.launch(self._handle, kernel, *shape, shared_bytes, values, stream or 0, waits)
