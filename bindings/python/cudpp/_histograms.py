"""Counting the items in each bin."""

import itertools
import math
import operator
from collections.abc import Sequence
from typing import SupportsFloat, SupportsIndex

from cudpp import _core
from cudpp._libraries import library_of
from cudpp._libraries.base import Library
from cudpp._types import AnyArray, ArrayLike, Native

_MOST_BINS = 2**31
_EDGE_TYPES = {"float16": "float16", "bfloat16": "float32", "float32": "float32"}


def bincount(x: AnyArray, weights: ArrayLike | None = None, minlength: SupportsIndex = 0) -> Native:
    """How often each number from 0 up occurs in a vector, or the float64 sum of its weights.

    The result reaches to the greatest item, and has at least `minlength` items.

    >>> cudpp.bincount(np.array([1, 3, 1]))
    array([0, 2, 0, 1])
    >>> cudpp.bincount(np.array([1, 0, 1]), weights=np.array([0.5, 1.0, 2.0]), minlength=3)
    array([1. , 2.5, 0. ])
    """
    library = library_of(x)
    verbs = library.plain("bincount")
    weights = _checked_weights(library, "bincount", weights, x)
    least = operator.index(minlength)
    if least < 0:
        raise ValueError(f"minlength must not be negative, but is {least}")
    bins = _within_limit(max(verbs.bins_needed(x), least))
    return verbs.histogram(x, weights, bins, None)[0]


def histogram(
    x: AnyArray,
    bins: SupportsIndex | AnyArray | Sequence[float],
    range: Sequence[SupportsFloat] | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Native, Native]:
    """The number of items in each bin, or the float64 sum of their weights, and the bins' edges.

    `bins` is the edges, or a number of even bins. Those span `range`, which is by default from the
    least item to the greatest. Each bin has its lower edge, and the last its upper edge too.

    >>> cudpp.histogram(np.array([0.1, 0.5, 1.0, 7.0]), 2, range=(0, 1))
    (array([1, 2]), array([0. , 0.5, 1. ]))
    >>> cudpp.histogram(np.array([1, 2, 30, 100]), [0, 10, 100])
    (array([2, 2]), array([  0,  10, 100]))
    """
    library = library_of(x)
    verbs = library.plain("histogram")
    weights = _checked_weights(library, "histogram", weights, x)
    if type(bins) is not int:
        if isinstance(bins, str):
            raise TypeError(f"bins must be a number or the edges, and not the rule {bins!r}")
        if isinstance(bins, Sequence) or getattr(bins, "ndim", 0) != 0:
            edges = _checked_edges(library, bins, x)
            return _count_between(library, verbs, x, weights, edges), edges

    count = _within_limit(operator.index(bins))  # type: ignore[arg-type]
    if count < 1:
        raise ValueError(f"bins must be at least 1, but is {count}")
    items = library.type_name(x)
    if range is None and 0 not in x.shape:
        library.refuse_gradient("histogram with no range", x)
        edges = _edges_around(library, verbs, x, count, _EDGE_TYPES.get(items, "float64"))
    else:
        ends = (0.0, 1.0) if range is None else _checked_range(library, range)
        if items != "float16":  # The library's even bins would have edges of 32 bits.
            return verbs.histogram(x, weights, count, ends)
        edges = _edges_between(library, x, ends, count)
    return _count_between(library, verbs, x, weights, _checked_even(library, edges)), edges


def _edges_between(library: Library, like: Native, ends: tuple[float, float], bins: int) -> Native:
    first, last = ends
    with library.scope(like):
        edges = library.arange(bins + 1, "float64", like) * ((last - first) / bins) + first
        return library.astype(library.with_last(edges, last), library.type_name(like))


def _within_limit(bins: int) -> int:
    if bins > _MOST_BINS:
        raise ValueError(f"that would take {bins} bins, but the limit is {_MOST_BINS}")
    return bins


def _checked_weights(library: Library, function: str, weights: Native, x: Native) -> Native:
    if weights is None:
        return None
    weights = library.array(weights, "weights", x)
    library.refuse_gradient(function, weights)
    return library.astype(weights, "float64", "weights")


def _checked_range(library: Library, ends: Sequence[SupportsFloat]) -> tuple[float, float]:
    if len(ends) != 2:
        raise ValueError(f"range must be two numbers, but has {len(ends)}")
    for end in ends:
        if type(end) not in (int, float) and isinstance(end, library.array_type):
            library.refuse_gradient("histogram", end)
    first, last = float(ends[0]), float(ends[1])
    if not (math.isfinite(first) and math.isfinite(last) and first <= last):
        raise ValueError(f"the range from {first} to {last} must be finite, and must not fall")
    return (first - 0.5, last + 0.5) if first == last else (first, last)


def _checked_edges(library: Library, bins: Native, x: Native) -> Native:
    edges = library.array(bins, "bins", x)
    if edges.ndim != 1 or edges.shape[0] == 0:
        raise ValueError(
            f"the bins' edges must be a vector, but have the shape {tuple(edges.shape)}"
        )
    # Looking at those on a GPU would mean a wait.
    known = (
        bins if isinstance(bins, Sequence) else edges.tolist() if library.is_on_host(edges) else ()
    )
    if not all(lower <= upper for lower, upper in itertools.pairwise(known)):
        raise ValueError("the bins' edges must not fall")
    return edges


def _checked_even(library: Library, edges: Native) -> Native:
    if library.is_on_host(edges):
        with library.scope(edges):
            if not (library.xp.isfinite(edges).all() and (edges[:-1] < edges[1:]).all()):
                raise ValueError(
                    f"{library.type_name(edges)} cannot hold the edges of {len(edges) - 1} even "
                    "bins in that range; pass wider items, or the edges themselves"
                )
    return edges


def _edges_around(
    library: Library, verbs: _core.Framework, x: Native, bins: int, dtype: str
) -> Native:
    """Even edges from the least item to the greatest, by NumPy's arithmetic and without a wait."""
    first, last = (library.astype(verbs.reduce(x, op, None), dtype) for op in ("min", "max"))
    if library.is_on_host(x):
        _checked_range(library, (first, last))
    with library.scope(x):
        margin = library.astype(first == last, dtype) / 2
        first, last = first - margin, last + margin
        steps = library.arange(bins + 1, dtype, x)
        # PyTorch would divide by a Python number as a multiplication by its reciprocal.
        return library.with_last(steps * ((last - first) / steps[-1]) + first, last)


def _count_between(
    library: Library, verbs: _core.Framework, x: Native, weights: Native, edges: Native
) -> Native:
    x, edges = library.promoted(x, edges, ("x", "bins"))
    bins = edges.shape[0] - 1
    edges_passed = verbs.search(edges, x, True)
    with library.scope(x):
        edges_passed = library.xp.where(x == edges[-1], bins, edges_passed)
        # The first of these is for the items below all edges, and the last for those above.
        return verbs.histogram(edges_passed, weights, bins + 2, None)[0][1:-1]
