"""Sort, scan, top-k and other data-parallel primitives for PyTorch, CuPy, JAX and NumPy.

Each function takes arrays of one of those libraries, and returns the same kind on the same device.
Results are NumPy's, and inputs are never changed.

>>> import numpy as np
>>> import cudpp
>>> cudpp.cumsum(cudpp.sort(np.array([3, 1, 2])))
array([1, 3, 6])
"""

from cudpp import _core
from cudpp._core import AxisError
from cudpp._hash_table import HashTable
from cudpp._histograms import bincount, histogram
from cudpp._kernels import Module
from cudpp._operators import Operator
from cudpp._runs import compress, flatnonzero, reduce_by_key, run_lengths, unique
from cudpp._scans import cummax, cummin, cumprod, cumsum, linear_recurrence, segment_reduce
from cudpp._searching import merge, searchsorted
from cudpp._sorting import argsort, kth_smallest, sort, sort_by_key, suffix_array, topk
from cudpp._sparse import SparseMatrix
from cudpp._textures import GLTexture, TexelArray, TexelView
from cudpp._tridiagonal import solve_tridiagonal

__version__ = f"{_core.VERSION // 10000}.{_core.VERSION // 100 % 100}.{_core.VERSION % 100}"

__all__ = [
    "AxisError",
    "GLTexture",
    "HashTable",
    "Module",
    "Operator",
    "SparseMatrix",
    "TexelArray",
    "TexelView",
    "argsort",
    "bincount",
    "compress",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "flatnonzero",
    "histogram",
    "kth_smallest",
    "linear_recurrence",
    "merge",
    "reduce_by_key",
    "run_lengths",
    "searchsorted",
    "segment_reduce",
    "solve_tridiagonal",
    "sort",
    "sort_by_key",
    "suffix_array",
    "topk",
    "unique",
]
