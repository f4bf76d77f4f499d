"""Streams, graphs, memory and devices, with CuPy or with its stand-in on the emulator."""

import concurrent.futures

import numpy as np
import pytest
from fixed_size_calls import FIXED_SIZE_CALLS, WAITING_CALLS
from kinds import cupy_with_gpu
from samples import assert_same

import cudpp
from cudpp import _core

COLUMNS = 9000
OFFSETS = np.array([0, 5, 5, 3000, COLUMNS])


@pytest.fixture
def cupy():
    return cupy_with_gpu()


@pytest.fixture
def stream(cupy):
    with cupy.cuda.Stream(non_blocking=True) as current:
        yield current
        current.synchronize()


def matrix(rng):
    return rng.random((3, COLUMNS), "float32")


def assert_close(actual, expected):
    assert actual.dtype == expected.dtype
    np.testing.assert_allclose(actual, expected, rtol=1e-4 if actual.dtype.kind == "f" else 0)


@pytest.mark.parametrize("name", FIXED_SIZE_CALLS)
def test_a_call_goes_to_the_current_stream_and_a_graph_replays_it(cupy, stream, rng, name):
    call = FIXED_SIZE_CALLS[name]
    x, offsets = cupy.asarray(matrix(rng)), cupy.asarray(OFFSETS)
    pool = cupy.cuda.MemoryPool()  # Keeps the graph's temporaries from other uses.
    with cupy.cuda.using_allocator(pool.malloc):
        stream.begin_capture()
        captured = call(x, offsets)
        graph = stream.end_capture()
    for _ in range(2):
        items = matrix(rng)
        x.set(items)
        graph.launch(stream)
        eager = call(x, offsets)
        assert_close(eager.get(), call(items, OFFSETS))
        assert_same(captured.get(), eager.get())


def test_a_graph_outlives_the_cached_plan(cupy, stream):
    x = cupy.asarray(np.ones(COLUMNS, "int32"))
    cudpp.cumsum(x)
    pool = cupy.cuda.MemoryPool()
    with cupy.cuda.using_allocator(pool.malloc):
        stream.begin_capture()
        sums = cudpp.cumsum(x)
        graph = stream.end_capture()
    assert pool.total_bytes() > sums.nbytes + 511, (
        "it has scratch of its own, unlike the eager call"
    )
    for k in range(1, _core.MOST_PLANS + 2):
        cudpp.topk(np.zeros(200), k)
    graph.launch(stream)
    assert_same(sums.get(), np.arange(1, COLUMNS + 1))


def test_a_call_that_would_wait_is_refused_and_the_capture_goes_on(cupy, stream):
    ids = cupy.asarray(np.arange(5))
    stream.begin_capture()
    for call in WAITING_CALLS:
        with pytest.raises(RuntimeError, match="a CUDA graph cannot capture"):
            call(ids)
    sums = cudpp.cumsum(ids)
    stream.end_capture().launch(stream)
    assert_same(sums.get(), [0, 1, 3, 6, 10])


def test_streams_may_come_and_go_while_their_work_is_queued(cupy, rng):
    items = [rng.integers(0, 9, COLUMNS) for _ in range(6)]
    arrays = [cupy.asarray(x) for x in items]
    cupy.cuda.Device().synchronize()
    sums = []
    for x in arrays:
        with cupy.cuda.Stream(non_blocking=True):
            sums.append(cudpp.cumsum(x))
    cupy.cuda.Device().synchronize()
    assert_same(tuple(x.get() for x in sums), tuple(map(np.cumsum, items)))


def test_scratch_comes_from_the_pool_and_so_does_the_error_without_it(cupy, rng):
    items = rng.random(100_000)
    x = cupy.asarray(items)
    pool = cupy.cuda.MemoryPool()
    with cupy.cuda.using_allocator(pool.malloc):
        pool.set_limit(x.nbytes * 3 // 2)  # Room for the result alone.
        with pytest.raises(cupy.cuda.memory.OutOfMemoryError):
            cudpp.sort(x)
        pool.set_limit(x.nbytes * 9)
        assert_same(cudpp.sort(x).get(), np.sort(items))


def test_a_thread_with_no_context_can_call(cupy):
    x = cupy.asarray(np.arange(5))
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        assert_same(pool.submit(cudpp.cumsum, x).result().get(), [0, 1, 3, 6, 10])


def test_wild_offsets_do_no_harm(cupy, rng):
    x = cupy.asarray(matrix(rng))
    offsets = cupy.asarray(rng.integers(-COLUMNS, 2 * COLUMNS, 50))
    for name in ("argsort", "cummin", "segment_reduce"):
        FIXED_SIZE_CALLS[name](x, offsets).get()
    assert_same(cudpp.sort(x).get(), np.sort(x.get()))


def test_a_call_runs_on_its_arrays_gpu_and_leaves_the_current_one(cupy, rng):
    if cupy.cuda.runtime.getDeviceCount() < 2:
        pytest.skip("Needs two GPUs")
    items = matrix(rng)
    with cupy.cuda.Device(1):
        x = cupy.asarray(items)
    ordered = cudpp.sort(x, axis=0)
    assert (ordered.device.id, cupy.cuda.Device().id) == (1, 0)
    assert_same(ordered.get(), np.sort(items, axis=0))
    with pytest.raises(ValueError, match="v is on GPU 0, but a is on GPU 1"):
        cudpp.searchsorted(x[0], cupy.asarray(items))


def test_a_library_that_lends_no_memory_gets_finished_results_in_ours(cupy, rng):
    """JAX is one, and this is the way that its arrays take on a GPU."""
    from cudpp._libraries.cupy import CuPy

    class LendsNothing(CuPy):
        adopt = staticmethod(lambda producer, like: cupy.from_dlpack(producer))
        empty = None

    core = LendsNothing().core
    items = np.sort(rng.integers(0, 5000, COLUMNS))
    x = cupy.asarray(items)
    with cupy.cuda.Stream(non_blocking=True) as other:
        ordered, _ = core.sort(x, None, True, None, True, False)
        values, counts, _, _ = core.runs(x, None, None, True, False)
        few = core.compact(x < 10, x)
    assert other.done
    assert_same((ordered.get(), few.get()), (items[::-1], items[items < 10]))
    assert_same((values.get(), counts.get()), np.unique(items, return_counts=True))
