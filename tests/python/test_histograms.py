import numpy as np
import pytest
import samples
from samples import assert_same, flip

import cudpp


def weights_or_none(rng, size):
    if flip(rng):
        return None
    return rng.integers(0, 9, size).astype(rng.choice(["bool", "int32", "float32", "float64"]))


def test_bincount(kind, rng):
    for dtype in samples.types_in_turn(kind, ["bool", *samples.INTEGERS]):
        end = 2 if dtype == "bool" else min(np.iinfo(dtype).max + 1, kind.largest)
        x = (rng.zipf(1.2, samples.length(rng, kind.largest)) % end).astype(dtype)
        weights, minlength = weights_or_none(rng, len(x)), samples.length(rng, 500)
        expected = np.bincount(x.astype("int64"), weights, minlength)
        assert_same(
            kind.call(cudpp.bincount, x, weights, minlength),
            expected.astype("int64" if weights is None else "float64"),
        )


def readings(rng, size, dtype):
    """Rounded, so that many lie on or beside an edge."""
    if dtype in samples.FLOATS:
        return np.round(rng.uniform(0, 10, size), 1).astype(dtype)
    return rng.integers(0, 100, size).astype(dtype)


@pytest.mark.parametrize("bins_from", ["range", "items", "edges"])
def test_histogram(kind, rng, bins_from):
    if bins_from == "items" and np.__version__.startswith("1."):
        pytest.skip("NumPy 1 rounds those edges differently")
    for dtype in samples.types_in_turn(kind, samples.INTEGERS + samples.FLOATS):
        x = readings(rng, samples.shape(rng, kind.largest), dtype)
        weights = weights_or_none(rng, x.shape)
        bins = int(rng.choice([1, 7, 10, 50, 100]))
        span = (0.1, rng.choice([5.1, 10.1]).item()) if bins_from == "range" else None
        if bins_from == "edges":
            bins = np.sort(readings(rng, bins + 1, rng.choice([dtype, "int64", "float64"])))
        if bins_from != "items" and dtype in samples.FLOATS:
            x.flat[::17] = np.nan
        counts, edges = kind.call(cudpp.histogram, x, bins, span, weights)
        as_floats = None if weights is None else weights.astype("float64")
        expected = np.histogram(x, bins, span, weights=as_floats)
        if type(kind).__name__ == "Jax" and not np.array_equal(edges, expected[1]):
            np.testing.assert_array_max_ulp(edges, expected[1], 2)  # Its GPU division is inexact.
            expected = np.histogram(x, edges, weights=as_floats)
        assert_same((counts, edges), expected)


@pytest.mark.parametrize("bins", [127, 128, 255, 256, 1279, 1280, 2559, 2560])
def test_histogram_of_many_even_bins(kind, rng, bins):
    """A few edges are sent from the host, in pieces, and more are made on the device."""
    for dtype in ("float32", "float64"):
        x = rng.uniform(-1, 6, 500).astype(dtype)
        counts, edges = kind.call(cudpp.histogram, x, bins, (0.1, 5.1))
        assert_same(edges, np.linspace(0.1, 5.1, bins + 1).astype(dtype))
        assert_same(counts, np.histogram(x, edges)[0])


def test_histogram_of_one_value_and_of_nothing(kind):
    for x in (np.full(5, 3.0), np.zeros(0), np.full(3, 7)):
        assert_same(kind.call(cudpp.histogram, x, 4), np.histogram(x, 4))
        assert_same(kind.call(cudpp.histogram, x, 4, (3, 3)), np.histogram(x, 4, (3, 3)))


def test_histogram_of_bools(kind):
    assert_same(kind.call(cudpp.histogram, np.array([True, False, True]), 2), ([1, 2], [0, 0.5, 1]))


def test_edges_may_be_a_list_with_infinities(kind):
    x, edges = np.array([-np.inf, 0, 1, np.inf, np.nan]), [-np.inf, 0.5, np.inf]
    assert_same(kind.call(cudpp.histogram, x, edges), ([2, 2], edges))
