"""Operators, kernels from source, and textures."""

import ctypes

import numpy as np
import pytest
from kinds import Jax

import cudpp

SOURCE = """
struct Matrix { unsigned a, b, c, d; };
Matrix combine(Matrix l, Matrix r) {
  return {l.a * r.a + l.b * r.c, l.a * r.b + l.b * r.d,
          l.c * r.a + l.d * r.c, l.c * r.b + l.d * r.d};
}"""
Matrix = ctypes.POINTER(ctypes.c_int32 * 2 * 2)


@ctypes.CFUNCTYPE(None, Matrix, Matrix, Matrix)
def multiply(out, left, right):
    product, first, second = (np.ctypeslib.as_array(each[0]) for each in (out, left, right))
    product[:] = first @ second


PRODUCT = cudpp.Operator(SOURCE, np.eye(2, dtype="int32"), np.int32, on_cpu=multiply)


def matrices(rng, *shape):
    """Their determinants are 1, so that no product becomes 0."""
    b, c = rng.integers(0, 1000, (2, *shape), dtype="int32")
    return np.stack([1 + b * c, b, c, np.ones_like(b)], -1).reshape(*shape, 2, 2)


def running_products(x):
    """Along the first axis, after the product of none."""
    products = [np.broadcast_to(np.eye(2, dtype="int32"), x.shape[1:])]
    for matrix in x:
        products.append(products[-1] @ matrix)
    return np.stack(products)


@pytest.fixture
def gpu_kind(kind):
    if not kind.is_on_gpu:
        pytest.skip("it needs a GPU")
    return kind


@pytest.mark.parametrize("axis", [0, -1])
def test_an_operator_scans_and_reduces_along_an_axis(kind, rng, axis):
    x = matrices(rng, 30, 7)
    along = axis % 2
    first = np.moveaxis(x, along, 0)
    forward, backward = running_products(first), running_products(first[::-1])
    assert np.array_equal(kind.to_numpy(PRODUCT.reduce(kind.array(x), axis=axis)), forward[-1])
    scanned = PRODUCT.scan(kind.array(x), axis=axis)
    assert np.array_equal(np.moveaxis(kind.to_numpy(scanned), along, 0), forward[1:])
    scanned = PRODUCT.scan(kind.array(x), axis=axis, reverse=True, exclusive=True)
    assert np.array_equal(np.moveaxis(kind.to_numpy(scanned), along, 0), backward[-2::-1])


def test_an_operator_takes_segments_and_runs(kind, rng):
    x = matrices(rng, 90)
    offsets = [0, 1, 1, 40, 90]
    parts = [running_products(part) for part in np.split(x, offsets[1:-1])]
    totals = np.stack([part[-1] for part in parts])
    scanned = PRODUCT.scan(kind.array(x), offsets=offsets)
    assert np.array_equal(kind.to_numpy(scanned), np.concatenate([part[1:] for part in parts]))
    assert np.array_equal(kind.to_numpy(PRODUCT.reduce(kind.array(x), offsets=offsets)), totals)
    keys = np.repeat(np.array([5, 0, 9, 5], "int32"), np.diff(offsets))
    firsts, results = PRODUCT.reduce_by_key(kind.array(keys), kind.array(x))
    assert kind.to_numpy(firsts).tolist() == [5, 9, 5]
    assert np.array_equal(kind.to_numpy(results), totals[[0, 2, 3]])
    assert np.array_equal(kind.to_numpy(PRODUCT.reduce(kind.array(x[:0]))), np.eye(2))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: PRODUCT.scan(np.ones((3, 2, 2))), TypeError, "holds float64"),
        (lambda: PRODUCT.scan(np.ones((3, 4), "int32")), ValueError, r"items of shape \(2, 2\)"),
        (lambda: PRODUCT.reduce(np.ones((3, 2, 2), "int32"), axis=1), cudpp.AxisError, "axis 1"),
        (lambda: cudpp.Operator(SOURCE, [0] * 9), ValueError, "itemBytes = 36"),
        (lambda: cudpp.Operator(SOURCE, [[1], [1, 2]]), ValueError, "equal lengths"),
        (lambda: cudpp.Operator(SOURCE, -1, np.dtype("uint8")), ValueError, "does not hold uint8"),
        (lambda: cudpp.Operator(SOURCE, 0, on_cpu=max), TypeError, "a C function"),
        (lambda: cudpp.Operator(SOURCE, 0).scan(np.ones(3, "float32")), ValueError, "no onCpu"),
        (lambda: cudpp.TexelArray((2, 2, 2, 2)), ValueError, "no array of texels"),
        (lambda: cudpp.TexelArray([2], complex), TypeError, "dtype holds complex"),
        (lambda: cudpp.Module("int x;", "-DA"), TypeError, "not one string"),
        (lambda: cudpp.Module("int x;", gpu=-1), ValueError, "no GPU's number"),
    ],
)
def test_mistakes_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


AFFINE = """__constant__ unsigned offsets[4] = {1, 2, 3, 4};
#warning look here
extern "C" __global__ void affine(unsigned* out, const unsigned* in, unsigned n, unsigned scale) {
  if (threadIdx.x < n) out[threadIdx.x] = in[threadIdx.x] * scale + offsets[threadIdx.x % PERIOD];
}"""


def test_a_module_runs_on_the_frameworks_arrays(gpu_kind):
    module = cudpp.Module(AFFINE, ["-DPERIOD=4"])
    assert "look here" in module.log
    x, out = (gpu_kind.array(np.arange(n, n + 5, dtype="int32")) for n in (1, 50))
    module.launch("affine", 1, (32, 1), out, x, np.uint32(4), ctypes.c_uint(10))
    assert gpu_kind.to_numpy(out).tolist() == [11, 22, 33, 44, 54]
    with pytest.raises(TypeError, match="4 has no size"):
        module.launch("affine", 1, 32, out, x, 4, 10)
    with pytest.raises(ValueError, match="takes 4 arguments"):
        module.launch("affine", 1, 32, out)
    with pytest.raises(ValueError, match="is on the host"):
        module.launch("affine", 1, 32, np.ones(3))
    if not isinstance(gpu_kind, Jax):  # Its slices are copies.
        with pytest.raises(ValueError, match="not contiguous"):
            module.launch("affine", 1, 32, out[::2])
    with pytest.raises(ValueError, match=r"kernel.cu.4.*PERIOD"):
        cudpp.Module(AFFINE, name="kernel.cu")


@pytest.mark.parametrize(
    ("shape", "layered"),
    [((9,), False), ((3, 9), True), ((4, 9), False), ((3, 4, 9), True), ((3, 4, 9), False)],
)
def test_texels_are_written_and_read(gpu_kind, rng, shape, layered):
    texels = cudpp.TexelArray(shape, "int16", channels=2, layered=layered, levels=2)
    assert (texels.shape, texels.layered) == (shape, layered)
    x = rng.integers(0, 999, (*shape, 2), dtype="int16")
    texels.write(x)
    corner = (slice(1, None),) * len(shape)
    x[corner] += 1000
    texels.write(gpu_kind.array(x[corner].copy()), start=[1] * len(shape))
    assert np.array_equal(texels.read(x), x)
    assert np.array_equal(gpu_kind.to_numpy(texels.read(gpu_kind.array(x))), x)
    assert texels.read(x, level=1).shape[-2:] == (4, 2)
    with pytest.raises(ValueError, match="passes the width of level 1"):
        texels.write(x, level=1)
    with pytest.raises(ValueError, match="normalised coordinates"):
        texels.texture()


def test_a_kernel_samples_a_texture_and_writes_a_surface(gpu_kind):
    if gpu_kind.is_emulated:
        pytest.skip("the emulator has no texture units")
    image, copy = cudpp.TexelArray((1, 2), "uint8"), cudpp.TexelArray((1, 4))
    image.write(np.array([[0, 255]], "uint8"))
    module = cudpp.Module("""
    extern "C" __global__ void sample(cudaSurfaceObject_t to, cudaTextureObject_t from) {
      surf2Dwrite(tex2D<float>(from, 0.5f + threadIdx.x * 0.5f, 0.5f), to, 4 * threadIdx.x, 0);
    }""")
    texture = image.texture(filter="linear", address=["border"], normalized_reads=True)
    module.launch("sample", 1, 4, copy.surface(), texture)
    assert np.allclose(copy.read(np.ones(1)), [[0, 0.5, 1, 0.5]], atol=0.01)
