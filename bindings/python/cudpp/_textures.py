"""Arrays of texels, and the textures and surfaces through which a module's kernels reach them."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from cudpp import _core
from cudpp._libraries import library_of
from cudpp._libraries.base import name_of_type
from cudpp._types import AnyArray, Array

Filter = Literal["nearest", "linear"]
Addressing = Literal["clamp", "border", "wrap", "mirror"]


def _number_of(choice: str, choices: tuple[str, ...], name: str) -> int:
    if choice not in choices:
        raise ValueError(f"{name} must be one of {choices}, and not {choice!r}")
    return choices.index(choice)


@dataclasses.dataclass(frozen=True)
class TexelView:
    """A texture or a surface, to pass to `Module.launch`. It keeps its array's memory."""

    _handle: _core.Owned
    object: int


class TexelArray:
    """Texels on a GPU, in an array of one to three dimensions.

    `shape` is in NumPy's order, so the width comes last. If the array is `layered`, the first axis
    counts layers. With 2 or 4 `channels`, what is written and read has one more axis for those.
    """

    def __init__(
        self,
        shape: Sequence[int],
        dtype: object = "float32",
        *,
        channels: int = 1,
        layered: bool = False,
        levels: int = 1,
        gpu: int = 0,
    ) -> None:
        if not 1 + layered <= len(shape) <= 3 or min(*shape, channels, levels) < 1:
            raise ValueError(
                f"no array of texels has the shape {tuple(shape)}, {channels} channels and "
                f"{levels} levels"
            )
        extents = [*reversed(shape[layered:]), 0, 0][:3]
        layers = shape[0] if layered else 0
        channel_type = name_of_type(dtype)
        self._adopt(_core.make_texel_array(gpu, extents, layers, levels, channel_type, channels))

    def _adopt(self, handle: _core.Owned) -> None:
        self._handle = handle
        extents, layers, levels, dtype, channels = _core.describe_texel_array(handle)
        self.shape: tuple[int, ...] = tuple(size for size in (layers, *extents[::-1]) if size != 0)
        self.dtype: str = dtype
        self.channels: int = channels
        self.layered: bool = layers != 0
        self.levels: int = levels

    def write(self, x: AnyArray, *, level: int = 0, start: Sequence[int] | None = None) -> None:
        """Copies x, from the host or the same GPU, to the texels from `start` on."""
        library = library_of(x)
        library.refuse_gradient("TexelArray.write", x)
        if (given := library.type_name(x)) != self.dtype:
            raise TypeError(f"x holds {given}, but the texels hold {self.dtype}")
        axes = len(self.shape)
        start = [0] * axes if start is None else start
        if x.ndim < axes or tuple(x.shape[axes:]) != self._channel_axis() or 0 in x.shape:
            raise ValueError(
                f"x has the shape {tuple(x.shape)}, but the texels have {self._shape_of(level)}"
            )
        if len(start) != axes or min(start) < 0:
            raise ValueError(
                f"start = {tuple(start)} is no place in an array of shape {self.shape}"
            )
        library.plain("TexelArray.write").write_texels(
            self._handle, self._checked(level), self._as_xyz(start), self._as_xyz(x.shape[:axes]), x
        )

    def read(self, like: Array, *, level: int = 0) -> Array:
        """A level's texels, as an array of the same library and device as `like`."""
        texels: Array = (
            library_of(like, "like")
            .plain("TexelArray.read")
            .read_texels(self._handle, level, self._shape_of(level), self.dtype, like)
        )
        return texels

    def texture(
        self,
        *,
        filter: Filter = "nearest",
        level_filter: Filter = "nearest",
        address: Addressing | Sequence[Addressing] = "clamp",
        normalized_coordinates: bool = False,
        normalized_reads: bool = False,
        border: Sequence[float] = (),
    ) -> TexelView:
        """For a kernel's cudaTextureObject_t. `address` may have a mode for each of x, y and z."""
        modes = [address] * 3 if isinstance(address, str) else [*address, "clamp", "clamp", "clamp"]
        return TexelView(
            *_core.make_texture(
                self._handle,
                _number_of(filter, get_args(Filter), "filter") == 1,
                _number_of(level_filter, get_args(Filter), "level_filter") == 1,
                [_number_of(mode, get_args(Addressing), "address") for mode in modes[:3]],
                bool(normalized_coordinates),
                bool(normalized_reads),
                [*border, 0, 0, 0, 0][:4],
            )
        )

    def surface(self, level: int = 0) -> TexelView:
        """For a kernel's cudaSurfaceObject_t."""
        return TexelView(*_core.make_surface(self._handle, self._checked(level)))

    def _checked(self, level: int) -> int:
        if not 0 <= level < self.levels:
            raise ValueError(f"level = {level}, but the array has {self.levels}")
        return level

    def _channel_axis(self) -> tuple[int, ...]:
        return (self.channels,) if self.channels != 1 else ()

    def _shape_of(self, level: int) -> tuple[int, ...]:
        sizes = (max(size >> self._checked(level), 1) for size in self.shape[self.layered :])
        return (*self.shape[: self.layered], *sizes, *self._channel_axis())

    def _as_xyz(self, numbers: Sequence[int]) -> list[int]:
        xyz = [*reversed(numbers[self.layered :]), 0, 0][:3]
        return [*xyz[:2], numbers[0]] if self.layered else xyz


class GLTexture:
    """An OpenGL texture, by its name and target. Its context must be current for each use."""

    def __init__(self, name: int, target: int, *, gpu: int = 0) -> None:
        self._handle = _core.register_gl_texture(gpu, name, target)

    @contextlib.contextmanager
    def mapped(self, stream: int = 0) -> Iterator[TexelArray]:
        """Lends it as an array, to the work on the stream at that address."""
        handle = _core.map_gl_texture(self._handle, stream)
        try:
            array = TexelArray.__new__(TexelArray)
            array._adopt(handle)
            yield array
        finally:
            _core.unmap_gl_texture(self._handle, stream)
