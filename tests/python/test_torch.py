"""Gradients, torch.compile, and PyTorch's unusual tensors."""

import numpy as np
import pytest
from test_process import run_python

import cudpp

torch = pytest.importorskip("torch")
forward_ad = torch.autograd.forward_ad

pytestmark = pytest.mark.filterwarnings("ignore:Sparse CSR tensor support")

# Functions of a 3 x 7 matrix and offsets into one row.
DIFFERENTIABLE = {
    "sort": lambda x, offsets: cudpp.sort(x),
    "sort of columns": lambda x, offsets: cudpp.sort(x, axis=0, descending=True),
    "sort of segments": lambda x, offsets: cudpp.sort(x[1], offsets=offsets, return_indices=True)[
        0
    ],
    "topk": lambda x, offsets: cudpp.topk(x, 3)[0],
    "topk of columns": lambda x, offsets: cudpp.topk(x, 2, axis=0, largest=False)[0],
    "cumsum": lambda x, offsets: cudpp.cumsum(x),
    "cumsum of columns": lambda x, offsets: cudpp.cumsum(x, axis=0, reverse=True, exclusive=True),
    "cumsum of segments": lambda x, offsets: cudpp.cumsum(x[1], offsets=offsets, exclusive=True),
    "segment sums": lambda x, offsets: cudpp.segment_reduce(x[1], offsets),
    "some segment sums": lambda x, offsets: cudpp.segment_reduce(x[1], offsets[1:-1]),
    "recurrence": lambda x, offsets: cudpp.linear_recurrence(x.sin(), x),
    "recurrence of columns": lambda x, offsets: cudpp.linear_recurrence(
        x[0].cos(), x, axis=0, reverse=True, initial=x[2]
    ),
    "smoothing": lambda x, offsets: cudpp.linear_recurrence(0.9, x, initial=2.0),
}

WITHOUT_GRADIENT = {
    "cumprod": lambda x, offsets: cudpp.cumprod(x),
    "cummin": lambda x, offsets: cudpp.cummin(x),
    "cummax": lambda x, offsets: cudpp.cummax(x),
    "segment_reduce": lambda x, offsets: cudpp.segment_reduce(x[0], offsets, "max"),
    "sort_by_key": lambda x, offsets: cudpp.sort_by_key(x.detach(), x)[1],
    "kth_smallest": lambda x, offsets: cudpp.kth_smallest(x, 1),
    "reduce_by_key": lambda x, offsets: cudpp.reduce_by_key(x[0].long(), x[0])[1],
    "run_lengths": lambda x, offsets: cudpp.run_lengths(x[0])[0],
    "unique": lambda x, offsets: cudpp.unique(x),
    "compress": lambda x, offsets: cudpp.compress(x > 0, x),
    "bincount": lambda x, offsets: cudpp.bincount(offsets, x[0, :5]),
    "histogram": lambda x, offsets: cudpp.histogram(x.detach(), 3, weights=x)[0],
    "histogram with no range": lambda x, offsets: cudpp.histogram(x, 3)[1],
    "solve_tridiagonal": lambda x, offsets: cudpp.solve_tridiagonal(1, 4, 1, x),
    "HashTable": lambda x, offsets: cudpp.HashTable(offsets, x[0, :5]).get(offsets),
    "merge": lambda x, offsets: cudpp.merge(offsets, x[0].sort()[0]),
    "SparseMatrix": lambda x, offsets: cudpp.SparseMatrix(x.detach().to_sparse_csr()) @ x[0],
}

# No gradient could pass through their results.
OF_INTEGERS = {
    "argsort": lambda x, offsets: cudpp.argsort(x),
    "searchsorted": lambda x, offsets: cudpp.searchsorted(x[0].sort()[0], x),
    "flatnonzero": lambda x, offsets: cudpp.flatnonzero(x),
    "histogram": lambda x, offsets: cudpp.histogram(x, 3, (-1, 1))[0],
}


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("PyTorch finds no GPU")
    return request.param


@pytest.fixture
def x(rng, device):
    return torch.tensor(rng.normal(size=(3, 7)), device=device, requires_grad=True)


@pytest.fixture
def offsets(device):
    return torch.tensor([0, 2, 2, 6, 7], device=device)


@pytest.mark.parametrize("name", DIFFERENTIABLE)
def test_gradients_match_finite_differences(x, offsets, name):
    assert torch.autograd.gradcheck(DIFFERENTIABLE[name], (x, offsets))
    assert torch.autograd.gradgradcheck(DIFFERENTIABLE[name], (x, offsets))


@pytest.mark.parametrize("name", WITHOUT_GRADIENT)
def test_the_rest_raise_where_a_gradient_would_be_lost(x, offsets, name):
    call = WITHOUT_GRADIENT[name]
    with pytest.raises(RuntimeError, match=f"cudpp.{name}.* has no gradient"):
        call(x, offsets)
    with torch.no_grad():
        result = call(x, offsets)
    assert torch.equal(result, call(x.detach(), offsets))


def test_a_matrix_that_needs_a_gradient_is_refused(x):
    with pytest.raises(RuntimeError, match="has no gradient"):
        cudpp.SparseMatrix(x.to_sparse_csr())


@pytest.mark.parametrize("name", OF_INTEGERS)
def test_results_of_integers_lose_no_gradient(x, offsets, name):
    assert torch.equal(OF_INTEGERS[name](x, offsets), OF_INTEGERS[name](x.detach(), offsets))


def test_tensors_in_a_list_are_refused(x):
    with pytest.raises(TypeError, match=r"use torch\.stack"):
        cudpp.linear_recurrence([x[0, 0], x[0, 1]], x[0, :2].detach())
    with pytest.raises(RuntimeError, match="has no gradient"):
        cudpp.histogram(x.detach(), 3, (x.min(), x.max()))


def test_a_meta_tensor_beside_a_real_one_is_refused(x, offsets):
    with pytest.raises(ValueError, match="and meta"):
        cudpp.cumsum(x[0], offsets=offsets.to("meta"))


def test_a_tangent_is_never_dropped(x, offsets):
    with forward_ad.dual_level():
        dual = forward_ad.make_dual(x.detach(), torch.ones_like(x))
        for call in (*DIFFERENTIABLE.values(), *WITHOUT_GRADIENT.values()):
            with pytest.raises(NotImplementedError, match="no forward-mode derivative"):
                call(dual, offsets)
        assert torch.equal(cudpp.argsort(dual), cudpp.argsort(x))
    with pytest.raises(NotImplementedError, match="no forward-mode derivative"):
        torch.func.jvp(cudpp.cumsum, (x,), (x,))


def test_the_operators_pass_pytorchs_checks(x, offsets):
    ops, row = torch.ops.cudpp, x[0].detach().requires_grad_()
    for op, arguments in [
        (ops.scan, (x, "sum", 0, True, False, None)),
        (ops.scan, (offsets.to(torch.uint8), "prod", 0, False, True, None)),
        (ops.scan, (offsets > 0, "sum", 0, False, False, None)),
        (ops.segment_reduce, (row, "sum", offsets)),
        (ops.recurrence, (x, x.detach().t().contiguous().t(), 1, False)),
        (ops.sort, (row, True, offsets)),
        (ops.sort_keys, (x.detach(), False, None)),
        (ops.topk, (x, 2, True)),
        (ops.search, (offsets[1:], offsets, True)),
    ]:
        torch.library.opcheck(op, arguments)


def all_results(calls):
    return lambda x, offsets: [call(x, offsets) for call in calls.values()]


@pytest.mark.parametrize(("backend", "dynamic"), [("inductor", False), ("aot_eager", True)])
def test_compiled_results_and_gradients_are_the_eager_ones(x, offsets, backend, dynamic):
    torch.compiler.reset()
    eager = all_results(DIFFERENTIABLE)
    compiled = torch.compile(eager, fullgraph=True, backend=backend, dynamic=dynamic)

    def with_gradient(function):
        results = function(x, offsets)
        return results, torch.autograd.grad(sum(r.square().sum() for r in results), x)

    torch.testing.assert_close(with_gradient(compiled), with_gradient(eager))


@pytest.mark.filterwarnings("ignore:Dynamo does not know")
def test_the_rest_work_between_compiled_graphs(x, offsets):
    torch.compiler.reset()
    matrix = cudpp.SparseMatrix(x.detach().to_sparse_csr())
    calls = WITHOUT_GRADIENT | {"SparseMatrix": lambda x, offsets: matrix @ x[0]}
    for call in (*calls.values(), *OF_INTEGERS.values()):
        compiled = torch.compile(lambda x, call=call: call(x * 2, offsets) + 1, backend="aot_eager")
        assert torch.equal(compiled(x.detach()), call(x.detach() * 2, offsets) + 1)
        torch.compiler.reset()


def test_the_first_use_may_be_compiled_and_cudpp_may_be_imported_first():
    printed = run_python("""
        import cudpp, torch
        torch._dynamo.config.error_on_recompile = True
        running = torch.compile(lambda x: cudpp.cumsum(x), fullgraph=True, backend="eager")
        for _ in range(2):
            print(running(torch.ones(3)).tolist(), cudpp.sort(torch.ones(1)).tolist())
    """)
    assert printed == "[1.0, 2.0, 3.0] [1.0]\n" * 2


@pytest.mark.parametrize("shape", [(), (4,), (0, 3), (3, 0), (2, 1, 5), (4, 0, 2, 3)])
def test_results_get_the_usual_strides(shape):
    assert cudpp.kth_smallest(torch.ones(*shape, 2), 0).stride() == torch.empty(shape).stride()


def test_eager_use_does_not_import_the_compiler():
    printed = run_python("""
        import sys, torch, cudpp
        cudpp.sort(torch.ones(3, requires_grad=True))
        print("torch._dynamo" in sys.modules)
    """)
    assert printed == "False\n"


@pytest.mark.filterwarnings("ignore:.*torch.jit.trace", "ignore::torch.jit.TracerWarning")
def test_a_trace_records_the_operators_and_refuses_the_rest(x):
    from torch.fx.experimental.proxy_tensor import make_fx

    x = x.detach()
    tracers = [lambda f: make_fx(f)(x), lambda f: torch.jit.trace(f, x)]
    for trace in tracers[: 2 if hasattr(torch.jit, "trace") else 1]:
        assert torch.equal(trace(lambda x: cudpp.cumsum(x))(-x), cudpp.cumsum(-x))
        with pytest.raises(RuntimeError, match="a trace would miss it"):
            trace(lambda x: cudpp.kth_smallest(x, 0))


def test_vmap_is_right_or_raises(x):
    x = x.detach()
    assert torch.equal(torch.vmap(cudpp.cumsum)(x), cudpp.cumsum(x))
    with pytest.raises(RuntimeError, match=r"transforms of torch\.func"):
        torch.vmap(lambda row: cudpp.kth_smallest(row, 0))(x)


def test_bfloat16(rng, device):
    x = torch.tensor(rng.integers(-3, 4, 5000), device=device).bfloat16()
    assert torch.equal(cudpp.cumsum(x), x.float().cumsum(0).bfloat16())
    assert torch.equal(cudpp.argsort(x), x.argsort(stable=True))
    for ours, numpys in zip(cudpp.histogram(x, 4), np.histogram(x.float().cpu(), 4), strict=True):
        assert ours.tolist() == numpys.tolist()


def test_unusual_tensors_give_their_values(device):
    x = torch.tensor([3.0, 1.0, 2.0], device=device)

    class Tagged(torch.Tensor):
        pass

    negated = torch.complex(x, -x).conj().imag
    for same in (torch.nn.Parameter(x), x.as_subclass(Tagged), negated, torch._neg_view(-x)):
        assert cudpp.sort(same).tolist() == [1, 2, 3]
        assert cudpp.searchsorted(cudpp.sort(x), same).tolist() == [2, 0, 1]
    assert cudpp.cumsum(x[:1].expand(3)).tolist() == [3, 6, 9]
    with torch.inference_mode():
        assert cudpp.cumsum(x + 1).tolist() == [4, 6, 9]
    with torch.device("meta"):
        assert cudpp.histogram(x, 2, (1, 3))[0].tolist() == [1, 2]


def test_results_are_ordinary_tensors(device):
    sums = cudpp.cumsum(torch.ones(3, device=device))
    assert sums.resize_(1000)[:3].tolist() == [1, 2, 3]


def test_tensors_without_plain_memory_are_refused():
    from torch._subclasses.fake_tensor import FakeTensorMode

    fake = FakeTensorMode().from_tensor(torch.ones(9))[1:]
    for error, text, tensor in [
        (TypeError, "must be a dense tensor", torch.eye(3).to_sparse()),
        (TypeError, "must be a dense tensor", torch.eye(3).to_sparse_csr()),
        (TypeError, "holds torch.float8", torch.ones(3).to(torch.float8_e5m2)),
        (ValueError, "is on meta", torch.ones(3, device="meta")),
        (TypeError, "whose memory cudpp cannot read", fake),
    ]:
        with pytest.raises(error, match=text):
            cudpp.kth_smallest(tensor, 0)
