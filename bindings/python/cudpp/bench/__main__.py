"""Checks each peer's results against cudpp's, and prints the times as a Markdown table."""

import argparse
import functools
import os
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import cudpp
from cudpp._types import Native
from cudpp.bench.cases import CASES, Case, Shape
from cudpp.bench.frameworks import Framework, installed

_BATCHES = 5
_FAILED = "FAILED"

_START_UP = """
import runpy, time, numpy
framework = runpy.run_path({path!r})["installed"]({on_gpu})[{name!r}]
x = framework.upload(numpy.random.default_rng(0).standard_normal(10**6, "float32"))
framework.wait(x + 1)
start = time.perf_counter()
import cudpp
framework.wait(cudpp.sort(x))
print(time.perf_counter() - start)
"""


class _Timed(NamedTuple):
    framework: Framework
    call: Callable[[], Native]

    def seconds_a_call(self, calls: int) -> float:
        """They are queued back to back, and then waited for."""
        start = time.perf_counter()
        for _ in range(calls - 1):
            self.call()
        self.framework.wait(self.call())
        return (time.perf_counter() - start) / calls


def _medians(rivals: dict[str, _Timed], seconds: float) -> dict[str, float]:
    """Of some batches each. The rivals take turns, since a host's speed changes as time passes."""
    times = {name: [rival.seconds_a_call(1)] for name, rival in rivals.items()}
    for turn in range(1 + _BATCHES):
        for name, rival in rivals.items():
            least = min(times[name])
            if turn == 0 or least < seconds:
                times[name].append(rival.seconds_a_call(max(1, round(seconds / _BATCHES / least))))
    # The first two only size the batches, unless a call is too slow for any more.
    return {name: statistics.median(each[2:] or [min(each)]) for name, each in times.items()}


def _peer_call(case: Case, framework: Framework) -> Callable[..., Native] | None:
    if framework.name == "jax" and "jit" in case.peers:
        compiled: Callable[..., Native] = framework.xp.jit(
            functools.partial(case.peers["jit"], framework.xp)
        )
        return compiled
    shared = case.peers.get("array") if framework.name in ("numpy", "cupy") else None
    peer = case.peers.get(framework.name, shared)
    return functools.partial(peer, framework.xp) if peer else None


def _uploaded(framework: Framework, inputs: tuple[Native, ...]) -> list[Native]:
    return [
        framework.upload(x) if isinstance(x, np.ndarray) else framework.upload_matrix(x)
        for x in inputs
    ]


def _downloaded(framework: Framework, results: Native) -> list[Native]:
    return [
        framework.download(x) for x in (results if isinstance(results, tuple | list) else [results])
    ]


def _agree(ours: Native, theirs: Native) -> bool:
    """Floats may differ by the rounding of a long serial sum."""
    if ours.shape != theirs.shape:
        return False
    if ours.dtype.kind != "f" and theirs.dtype.kind != "f":
        return bool(np.array_equal(ours, theirs))
    return bool(np.abs(ours - theirs).max(initial=0) <= 0.01 * np.abs(ours).max(initial=0))


def _row(
    case: Case, shape: Shape, home: Framework, frameworks: list[Framework], seconds: float
) -> list[str]:
    inputs = case.inputs(np.random.default_rng(0), shape)
    arrays = [
        cudpp.SparseMatrix(array) if not isinstance(x, np.ndarray) else array
        for x, array in zip(inputs, _uploaded(home, inputs), strict=True)
    ]
    call = functools.partial(case.ours, *arrays)
    expected = _downloaded(home, call())
    rivals = {"cudpp": _Timed(home, call)}
    for framework in frameworks:
        if peer := _peer_call(case, framework):
            call = functools.partial(peer, *_uploaded(framework, inputs))
            if not all(map(_agree, expected, _downloaded(framework, call()))):
                return [case.name, str(shape), f"{_FAILED}: cudpp and {framework.name} disagree"]
            rivals[framework.name] = _Timed(framework, call)
    times = _medians(rivals, seconds)
    ours = times.pop("cudpp")
    peers = [f"{times[f.name] * 1e6:,.1f}" if f.name in times else "-" for f in frameworks]
    ratio = f"{min(times.values()) / ours:.2f}" if times else "-"
    return [case.name, " x ".join(f"{n:,}" for n in shape), f"{ours * 1e6:,.1f}", *peers, ratio]


def _start_up_seconds(home: Framework) -> float:
    """In a new process. It loads the frameworks' module by its path, so as not to import cudpp."""
    path = sys.modules[installed.__module__].__file__
    program = _START_UP.format(path=path, on_gpu=home.gpu is not None, name=home.name)
    done = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, check=True)
    return float(done.stdout)


def _size(text: str) -> int:
    size = float(text)
    if not 100 <= size < 2**40:
        raise argparse.ArgumentTypeError(f"{text} is not from 100 to 2^40")
    return int(size)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m cudpp.bench", description=__doc__)
    parser.add_argument(
        "jobs", nargs="*", help="run only the jobs whose names contain one of these"
    )
    parser.add_argument("--sizes", nargs="+", type=_size, help="of the vectors; skips the matrices")
    parser.add_argument("--arrays", help="whose arrays cudpp gets: torch, cupy, jax or numpy")
    parser.add_argument("--cpu", action="store_true", help="use the CPU even if there is a GPU")
    parser.add_argument("--seconds", type=float, default=0.1, help="to time each call for")
    return parser.parse_args()


def main() -> None:
    options = _options()
    warnings.filterwarnings("ignore", "Sparse")  # PyTorch's notes on its CSR tensors.
    frameworks = (not options.cpu and installed(on_gpu=True)) or installed(on_gpu=False)
    home = frameworks.get(options.arrays or next(iter(frameworks)))
    if home is None:
        sys.exit(
            f"--arrays {options.arrays} is none of those that work here: {', '.join(frameworks)}"
        )
    cases = [c for c in CASES if not options.jobs or any(job in c.name for job in options.jobs)]
    cases = [case for case in cases if not (options.sizes and case.shapes)]
    if not cases:
        sys.exit(f"No job matches. The jobs are: {'; '.join(case.name for case in CASES)}")
    sizes = options.sizes or ([10**4, 10**6, 10**8] if home.gpu else [10**4, 10**6])

    place = home.gpu or f"a CPU with {len(os.sched_getaffinity(0))} cores"
    print(
        f"Microseconds a call on {place}, with cudpp {cudpp.__version__} on {home.name}'s arrays."
    )
    peers = [f"{framework.name} {framework.version}" for framework in frameworks.values()]
    print("", "| " + " | ".join(["Job", "Shape", "cudpp", *peers, "Ratio"]) + " |", sep="\n")
    print("|---" + "|--:" * (len(peers) + 3) + "|")
    has_failed = False
    for case in cases:
        for shape in case.shapes or [(size,) for size in sizes]:
            cells = _row(case, shape, home, list(frameworks.values()), options.seconds)
            print("| " + " | ".join(cells) + " |", flush=True)
            has_failed |= cells[-1].startswith(_FAILED)
    print(
        f"\n`import cudpp` and a first sort of 10^6 floats: {_start_up_seconds(home) * 1e3:.0f} ms"
    )
    if has_failed:
        sys.exit("Some results were wrong")


if __name__ == "__main__":
    main()
