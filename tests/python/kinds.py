"""Each framework and device, behind one interface that speaks NumPy."""

import numpy as np
import pytest


class Kind:
    largest = 70_000  # Items, where a test has the choice.
    rounds = 60
    is_on_gpu = False
    is_emulated = False

    def __init__(self, rng):
        self.rng = rng

    def call(self, function, *arguments, **options):
        """Passes NumPy's arrays as this kind's, in random layouts, and gives NumPy's back."""
        passed = []

        def convert(value):
            if not isinstance(value, np.ndarray):
                return value
            passed.append((value, self.in_random_layout(value)))
            return passed[-1][1]

        results = function(*map(convert, arguments), **{k: convert(v) for k, v in options.items()})
        for before, after in passed:
            assert self.to_numpy(after).tobytes() == before.tobytes(), "an input was changed"
        each = results if isinstance(results, tuple) else (results,)
        for result in each:
            assert type(result) is type(passed[0][1])
            assert getattr(result, "device", None) == getattr(passed[0][1], "device", None)
        back = tuple(map(self.to_numpy, each))
        return back if isinstance(results, tuple) else back[0]

    def in_random_layout(self, x):
        layout = self.rng.integers(6) if x.ndim else 0
        if layout == 1:
            return self.array(np.repeat(x, 2, axis=-1))[..., ::2]
        if layout == 2:
            return self.reversed(x)
        if layout == 3 and x.ndim == 2:
            return self.array(x.T.copy()).T
        if layout == 4:
            return self.array(np.concatenate([x[:1], x]))[min(len(x), 1) :]
        return self.array(x)

    def reversed(self, x):
        return self.array(x[::-1].copy())[::-1]


class NumPy(Kind):
    def array(self, x):
        form = self.rng.integers(6)
        if form == 0:
            return x.astype(x.dtype.newbyteorder())
        if form == 1:  # Misaligned.
            return np.frombuffer(b"\0" + x.tobytes(), x.dtype, offset=1).reshape(x.shape)
        if form == 2:
            record = np.zeros(x.shape, [("flag", "u1"), ("item", x.dtype)])
            record["item"] = x
            return record["item"]
        x = x.copy()
        x.flags.writeable = form != 3
        return x

    def to_numpy(self, x):
        return x.astype(x.dtype.newbyteorder("="))


class PyTorch(Kind):
    def __init__(self, rng, device):
        super().__init__(rng)
        self.torch = pytest.importorskip("torch")
        if device == "cuda" and not self.torch.cuda.is_available():
            pytest.skip("PyTorch finds no GPU")
        self.device = device
        self.is_on_gpu = device == "cuda"

    def array(self, x):
        return self.torch.from_numpy(x.copy()).to(self.device)

    def reversed(self, x):
        return self.array(x)  # It has no negative strides.

    def to_numpy(self, x):
        return x.detach().cpu().numpy()


def cupy_with_gpu():
    cupy = pytest.importorskip("cupy")
    if not cupy.is_available():
        pytest.skip("CuPy finds no GPU")
    return cupy


class CuPy(Kind):
    is_on_gpu = True

    def __init__(self, rng):
        super().__init__(rng)
        self.cupy = cupy_with_gpu()
        self.is_emulated = hasattr(self.cupy, "IS_STAND_IN")
        if self.is_emulated:
            self.largest, self.rounds = 12_000, 25

    def array(self, x):
        return self.cupy.asarray(x.copy())

    def to_numpy(self, x):
        return x.get()


class Jax(Kind):
    rounds = 12  # It compiles each operation for each shape.

    def __init__(self, rng):
        super().__init__(rng)
        self.jax = pytest.importorskip("jax")
        self.is_on_gpu = self.jax.default_backend() == "gpu"

    def array(self, x):
        with self.jax.enable_x64(True):
            return self.jax.device_put(x.copy())

    def in_random_layout(self, x):
        return self.array(x)  # It has no views.

    def to_numpy(self, x):
        return np.asarray(x)


KINDS = {
    "numpy": NumPy,
    "torch-cpu": lambda rng: PyTorch(rng, "cpu"),
    "torch-cuda": lambda rng: PyTorch(rng, "cuda"),
    "cupy": CuPy,
    "jax": Jax,
}
