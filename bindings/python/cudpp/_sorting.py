"""Sorting, and parts of a sorted order."""

from typing import Literal, SupportsIndex, overload

from cudpp._libraries import library_of
from cudpp._libraries.base import Library
from cudpp._types import AnyArray, Array, Native, Offsets, Values, bits_of


def _axis_last(library: Library, x: Native, axis: SupportsIndex | None) -> Native:
    if type(axis) is int and axis == -1:
        return x
    return library.flat(x) if axis is None else library.moveaxis(x, axis, -1)


def _axis_back(library: Library, x: Native, axis: SupportsIndex | None) -> Native:
    if axis is None or x is None or (type(axis) is int and axis == -1):
        return x
    return library.moveaxis(x, -1, axis)


def _sort(
    x: Native,
    axis: SupportsIndex | None,
    descending: bool,
    offsets: Offsets | None,
    wants_keys: bool,
    wants_indices: bool,
) -> tuple[Native, Native]:
    library = library_of(x)
    if offsets is not None:
        offsets = library.array(offsets, "offsets", x)
    keys = _axis_last(library, x, axis)
    verbs = library.differentiable(keys)
    ordered, order = verbs.sort(keys, None, descending, offsets, wants_keys, wants_indices)
    return _axis_back(library, ordered, axis), _axis_back(library, order, axis)


@overload
def sort(
    x: Array,
    *,
    axis: SupportsIndex | None = -1,
    descending: bool = False,
    offsets: Offsets | None = None,
    return_indices: Literal[False] = False,
) -> Array: ...
@overload
def sort(
    x: Array,
    *,
    axis: SupportsIndex | None = -1,
    descending: bool = False,
    offsets: Offsets | None = None,
    return_indices: Literal[True],
) -> tuple[Array, Native]: ...
@overload
def sort(
    x: Array,
    *,
    axis: SupportsIndex | None = -1,
    descending: bool = False,
    offsets: Offsets | None = None,
    return_indices: bool,
) -> Array | tuple[Array, Native]: ...
def sort(
    x: Native,
    *,
    axis: SupportsIndex | None = -1,
    descending: bool = False,
    offsets: Offsets | None = None,
    return_indices: bool = False,
) -> Native:
    """A sorted copy of x, and with `return_indices` also what `argsort` gives.

    Items that tie keep their order, and NaNs count as the largest. With `offsets`, which rise from
    0 to len(x), each segment x[offsets[i]:offsets[i + 1]] is sorted by itself. An axis of None
    flattens x.

    >>> cudpp.sort(np.array([3, 1, 2, 9, 7]), offsets=[0, 3, 5])
    array([1, 2, 3, 7, 9])
    >>> cudpp.sort(np.array([0.5, 2.0, 1.0]), descending=True, return_indices=True)
    (array([2. , 1. , 0.5]), array([1, 2, 0]))
    """
    ordered, order = _sort(x, axis, descending, offsets, True, bool(return_indices))
    return (ordered, order) if return_indices else ordered


def argsort(
    x: AnyArray,
    *,
    axis: SupportsIndex | None = -1,
    descending: bool = False,
    offsets: Offsets | None = None,
) -> Native:
    """The indices that `sort` x. With `offsets` they count from the start of x.

    >>> cudpp.argsort(np.array([3, 1, 2, 9, 7]), offsets=[0, 3, 5])
    array([1, 2, 0, 4, 3])
    """
    return _sort(x, axis, descending, offsets, False, True)[1]


def sort_by_key(keys: Array, values: Values, *, descending: bool = False) -> tuple[Array, Values]:
    """The keys, sorted along their last axis, and the values in the same order.

    The values have the keys' shape, or that and further axes, which then move as a whole.

    >>> cudpp.sort_by_key(np.array([2.5, -1.0, 0.5]), np.array([10, 20, 30]))
    (array([-1. ,  0.5,  2.5]), array([20, 30, 10]))
    """
    library = library_of(keys, "keys")
    carried = library.array(values, "values", keys)
    library.refuse_gradient("sort_by_key", keys, carried)
    if tuple(carried.shape[: keys.ndim]) != tuple(keys.shape):
        raise ValueError(
            f"values has the shape {tuple(carried.shape)}, but keys has {tuple(keys.shape)}"
        )
    verbs = library.plain("sort_by_key")
    if carried.ndim == keys.ndim and bits_of(library.type_name(carried, "values")) >= 32:
        return verbs.sort(keys, carried, descending, None, True, False)
    library.check_same_device(carried, "values", keys, "keys")
    ordered, order = verbs.sort(keys, None, descending, None, True, True)
    with library.scope(keys):
        order = order.reshape(*keys.shape, *(1,) * (carried.ndim - keys.ndim))
    return ordered, library.take_along_axis(carried, order, keys.ndim - 1)


def topk(
    x: Array, k: SupportsIndex, *, axis: SupportsIndex | None = -1, largest: bool = True
) -> tuple[Array, Native]:
    """The k largest or smallest items along an axis, the best first, and their indices.

    They are the start of what `sort` gives, so the lowest index wins a tie.

    >>> cudpp.topk(np.array([1, 7, 3, 7]), 3)
    (array([7, 7, 3]), array([1, 3, 2]))
    """
    library = library_of(x)
    keys = _axis_last(library, x, axis)
    best, places = library.differentiable(keys).top_k(keys, k, largest)
    return _axis_back(library, best, axis), _axis_back(library, places, axis)


def kth_smallest(x: Array, k: SupportsIndex, *, axis: SupportsIndex | None = -1) -> Array:
    """The item that `sort` would put at index k of an axis. The result lacks that axis.

    >>> cudpp.kth_smallest(np.array([[5, 1, 3], [8, 9, 7]]), 1)
    array([3, 8])
    """
    library = library_of(x)
    library.refuse_gradient("kth_smallest", x)
    found: Array = library.plain("kth_smallest").kth_smallest(_axis_last(library, x, axis), k)
    return found


def suffix_array(text: AnyArray) -> Native:
    """The start of each suffix of a vector of uint8, in the order of the suffixes.

    >>> cudpp.suffix_array(np.frombuffer(b"banana", "uint8"))
    array([5, 3, 1, 0, 4, 2])
    """
    return library_of(text, "text").plain("suffix_array").suffix_array(text)
