from collections.abc import Sequence
from typing import Final, SupportsIndex, final

from cudpp._types import Native

TYPE_NAMES: Final[tuple[str, ...]]
VERSION: Final[int]
MOST_PLANS: Final[int]

class AxisError(ValueError, IndexError): ...
class OutOfMemoryError(MemoryError): ...

@final
class Matrix: ...

@final
class Owned:
    """A handle of the library's."""

@final
class Framework:
    """The library's verbs on one framework's arrays. None stands for an array that is left out."""

    def __init__(self, library: object, /) -> None: ...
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
    def reduce(self, x: Native, op: str, offsets: Native, /) -> Native:
        """Of each segment, or else of all the items."""
    def own_scan(
        self,
        op: Owned,
        item_axes: int,
        x: Native,
        axis: SupportsIndex,
        reverse: bool,
        exclusive: bool,
        offsets: Native,
        /,
    ) -> Native: ...
    def own_reduce(
        self, op: Owned, item_axes: int, x: Native, axis: SupportsIndex, offsets: Native, /
    ) -> Native: ...
    def own_reduce_by_key(
        self, op: Owned, item_axes: int, keys: Native, values: Native, /
    ) -> tuple[Native, Native]: ...
    def locate(self, module: Owned, x: Native, /) -> tuple[int, int]:
        """The addresses of x and of its stream."""
    def write_texels(
        self, array: Owned, level: int, start: Sequence[int], extents: Sequence[int], x: Native, /
    ) -> None: ...
    def read_texels(
        self, array: Owned, level: int, shape: Sequence[int], dtype: str, like: Native, /
    ) -> Native: ...
    def check_may_wait(self, x: Native, /) -> None:
        """Raises while a graph is capturing the stream that x would use."""
    def bins_needed(self, x: Native, /) -> int:
        """One more than the greatest item. It waits, and refuses negative ones."""
    def sort(
        self,
        x: Native,
        values: Native,
        descending: bool,
        offsets: Native,
        wants_keys: bool,
        wants_indices: bool,
        /,
    ) -> tuple[Native, Native]:
        """Along the last axis. The keys, and the values or the indices."""
    def top_k(self, x: Native, k: SupportsIndex, largest: bool, /) -> tuple[Native, Native]: ...
    def kth_smallest(self, x: Native, k: SupportsIndex, /) -> Native: ...
    def search(self, a: Native, v: Native, finds_upper_bounds: bool, /) -> Native: ...
    def merge(self, a: Native, b: Native, /) -> Native: ...
    def runs(
        self, x: Native, values: Native, op: str | None, wants_lengths: bool, wants_numbers: bool, /
    ) -> tuple[Native, Native, Native, Native]:
        """Each run's key and length, each item's run number, and each run's combined values."""
    def compact(self, mask: Native, x: Native, /) -> Native:
        """The items that are flagged, or else their indices."""
    def histogram(
        self, x: Native, weights: Native, bins: int, range: tuple[float, float] | None, /
    ) -> tuple[Native, Native]:
        """The sums, and the edges if there is a range. With none, each item is its bin's number."""
    def scatter(self, x: Native, permutation: Native, /) -> Native: ...
    def tridiagonal(
        self, below: Native, diagonal: Native, above: Native, right: Native, /
    ) -> Native: ...
    def suffix_array(self, text: Native, /) -> Native: ...
    def hash_build(self, keys: Native, values: Native, /) -> Native:
        """The table, as an array of bytes."""
    def hash_find(
        self, table: Native, keys: Native, value_type: str, missing: int | None, /
    ) -> Native:
        """The values, with those bits for a missing key; or with None, whether each is found."""
    def make_matrix(
        self,
        data: Native,
        indices: Native,
        indptr: Native,
        rows: int,
        columns: int,
        products: int,
        /,
    ) -> Matrix: ...
    def multiply(self, matrix: Matrix, x: Native, /) -> Native: ...

def cached_plans() -> int: ...
def make_operator(source: str | None, identity: bytes, on_cpu: int, /) -> Owned: ...
def compile_module(
    gpu: int, source: str, name: str, options: Sequence[str], /
) -> tuple[Owned, str]: ...
def launch(
    module: Owned,
    kernel: str,
    blocks: Sequence[int],
    threads: Sequence[int],
    shared_bytes: int,
    arguments: Sequence[bytes],
    stream: int,
    waits: bool,
    /,
) -> None: ...
def make_texel_array(
    gpu: int, extents: Sequence[int], layers: int, levels: int, dtype: str, channels: int, /
) -> Owned: ...
def describe_texel_array(array: Owned, /) -> tuple[list[int], int, int, str, int]:
    """What make_texel_array takes, but the GPU."""

def make_texture(
    array: Owned,
    blends_texels: bool,
    blends_levels: bool,
    addressing: Sequence[int],
    normalizes_coordinates: bool,
    normalizes_reads: bool,
    border: Sequence[float],
    /,
) -> tuple[Owned, int]: ...
def make_surface(array: Owned, level: int, /) -> tuple[Owned, int]: ...
def register_gl_texture(gpu: int, name: int, target: int, /) -> Owned: ...
def map_gl_texture(texture: Owned, stream: int, /) -> Owned: ...
def unmap_gl_texture(texture: Owned, stream: int, /) -> None: ...
