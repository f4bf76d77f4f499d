"""The verbs that are PyTorch operators, so that autograd and torch.compile see them."""

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import torch
from torch import Tensor
from torch.autograd import forward_ad

from cudpp import _core

Context = Any  # Autograd's, which takes any attribute.

_NAMESPACE = torch.library.Library("cudpp", "DEF")


def refuse_tangent(*inputs: Tensor) -> None:
    """PyTorch would drop it without a word, since the operators have only backward passes."""
    if forward_ad._current_level < 0:
        return
    dense = (x for x in inputs if x.layout == torch.strided)  # No other can have one.
    if any(forward_ad.unpack_dual(x).tangent is not None for x in dense):
        raise NotImplementedError("cudpp has no forward-mode derivatives")


class Operators:
    """Calls the operators as `_core.Framework` is called."""

    def scan(
        self,
        x: Tensor,
        op: str,
        axis: SupportsIndex,
        reverse: bool,
        exclusive: bool,
        offsets: Tensor | None,
        /,
    ) -> Tensor:
        refuse_tangent(x)
        return torch.ops.cudpp.scan(x, op, _integer(axis), bool(reverse), bool(exclusive), offsets)

    def recurrence(self, a: Tensor, b: Tensor, axis: SupportsIndex, reverse: bool, /) -> Tensor:
        refuse_tangent(a, b)
        return torch.ops.cudpp.recurrence(a, b, _integer(axis), bool(reverse))

    def reduce(self, x: Tensor, op: str, offsets: Tensor | None, /) -> Tensor:
        refuse_tangent(x)
        return torch.ops.cudpp.segment_reduce(x, op, offsets)

    def sort(
        self,
        x: Tensor,
        values: None,
        descending: bool,
        offsets: Tensor | None,
        keys: bool,
        indices: bool,
        /,
    ) -> tuple[Tensor, Tensor | None]:
        if keys:
            refuse_tangent(x)
        else:
            x = x.detach()
        if not indices and not (x.requires_grad and torch.is_grad_enabled()):
            return torch.ops.cudpp.sort_keys(x, bool(descending), offsets), None
        ordered, order = torch.ops.cudpp.sort(x, bool(descending), offsets)
        return ordered, order

    def top_k(self, x: Tensor, k: SupportsIndex, largest: bool, /) -> tuple[Tensor, Tensor]:
        refuse_tangent(x)
        best, places = torch.ops.cudpp.topk(x, _integer(k), bool(largest))
        return best, places


def _integer(number: SupportsIndex) -> int | torch.SymInt:
    return number if isinstance(number, (int, torch.SymInt)) else operator.index(number)


# The results' shapes and types, for tracing.


def _result_type(x: Tensor, op: str) -> torch.dtype:
    if x.is_floating_point() or op in ("min", "max"):
        return x.dtype
    return torch.int64 if x.dtype == torch.bool or x.dtype.is_signed else torch.uint64


def _with_indices(x: Tensor, shape: tuple[int, ...]) -> tuple[Tensor, Tensor]:
    return x.new_empty(shape), x.new_empty(shape, dtype=torch.int64)


# The backward passes. Each is made of operators, so it has a backward pass too.


def _check_is_sum(op: str) -> None:
    if op != "sum":
        raise RuntimeError(f"cudpp has a gradient for sums, but not for op={op!r}")


def _save_scan(ctx: Context, inputs: tuple[Any, ...], output: Tensor) -> None:
    _, ctx.op, ctx.axis, ctx.reverse, ctx.exclusive, offsets = inputs
    ctx.save_for_backward(offsets)


def _scan_backward(ctx: Context, grad: Tensor) -> tuple[Tensor | None, ...]:
    _check_is_sum(ctx.op)
    (offsets,) = ctx.saved_tensors
    totals = torch.ops.cudpp.scan(grad, "sum", ctx.axis, not ctx.reverse, ctx.exclusive, offsets)
    return totals, None, None, None, None, None


def _save_segments(ctx: Context, inputs: tuple[Any, ...], output: Tensor) -> None:
    x, ctx.op, offsets = inputs
    ctx.length = x.shape[0]
    ctx.save_for_backward(offsets)


def _segments_backward(ctx: Context, grad: Tensor) -> tuple[Tensor | None, ...]:
    _check_is_sum(ctx.op)
    (offsets,) = ctx.saved_tensors
    items = torch.arange(ctx.length, device=grad.device)
    # On a GPU, Inductor compiles torch.searchsorted as if a slice started where its base does.
    offsets_passed = torch.ops.cudpp.search(offsets.long(), items, True)
    outside = grad.new_zeros(1)  # For the items before the first segment, and after the last.
    return torch.cat([outside, grad, outside]).index_select(0, offsets_passed), None, None


def _save_places(ctx: Context, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
    ctx.shape = inputs[0].shape
    ctx.save_for_backward(output[1])


def _places_backward(ctx: Context, grad: Tensor, _: Tensor | None) -> tuple[Tensor | None, ...]:
    (places,) = ctx.saved_tensors
    return grad.new_zeros(ctx.shape).scatter(-1, places, grad), None, None


def _save_recurrence(ctx: Context, inputs: tuple[Any, ...], output: Tensor) -> None:
    a, _, ctx.axis, ctx.reverse = inputs
    ctx.save_for_backward(a, output)


def _previous(x: Tensor, axis: int, reverse: bool) -> Tensor:
    """For each item, the one that a recurrence in that direction meets before it, or else 0."""
    length = x.shape[axis]
    if length == 0:
        return x
    zero = torch.zeros_like(x.narrow(axis, 0, 1))
    if reverse:
        return torch.cat([x.narrow(axis, 1, length - 1), zero], axis)
    return torch.cat([zero, x.narrow(axis, 0, length - 1)], axis)


def _recurrence_backward(ctx: Context, grad: Tensor) -> tuple[Tensor | None, ...]:
    """Each h reaches the next through that one's factor, so this is a recurrence the other way."""
    a, h = ctx.saved_tensors
    next_factors = _previous(a, ctx.axis, not ctx.reverse)
    of_b = torch.ops.cudpp.recurrence(next_factors, grad, ctx.axis, not ctx.reverse)
    of_a = of_b * _previous(h, ctx.axis, ctx.reverse) if ctx.needs_input_grad[0] else None
    return of_a, of_b, None, None


def _define(
    schema: str,
    kernel: Callable[..., object],
    fake: Callable[..., object],
    save: Callable[..., None] | None = None,
    backward: Callable[..., object] | None = None,
) -> None:
    name = _NAMESPACE.define(schema, tags=(torch.Tag.pt2_compliant_tag,))
    _NAMESPACE.impl(name, kernel, "CompositeExplicitAutograd")

    def fake_on_one_device(*arguments: object) -> object:
        # One meta tensor brings a call here, whatever the others are.
        devices = {str(x.device) for x in arguments if isinstance(x, Tensor)}
        if len(devices) > 1:
            raise ValueError(f"the tensors of a call are on {' and '.join(sorted(devices))}")
        return fake(*arguments)

    # register_fake would look through every loaded module, which can take half a second.
    _NAMESPACE.impl(name, fake_on_one_device, "Meta")
    if backward:
        torch.library.register_autograd(
            f"cudpp::{name}", backward, setup_context=save, lib=_NAMESPACE
        )


def register(core: _core.Framework) -> None:
    _define(
        "scan(Tensor x, str op, int axis, bool reverse, bool exclusive, Tensor? offsets) -> Tensor",
        core.scan,
        lambda x, op, *_: x.new_empty(x.shape, dtype=_result_type(x, op)),
        _save_scan,
        _scan_backward,
    )
    _define(
        "segment_reduce(Tensor x, str op, Tensor offsets) -> Tensor",
        core.reduce,
        lambda x, op, offsets: x.new_empty(offsets.shape[0] - 1, dtype=_result_type(x, op)),
        _save_segments,
        _segments_backward,
    )
    _define(
        "recurrence(Tensor a, Tensor b, int axis, bool reverse) -> Tensor",
        core.recurrence,
        lambda a, b, *_: b.new_empty(b.shape),
        _save_recurrence,
        _recurrence_backward,
    )
    _define(
        "sort(Tensor x, bool descending, Tensor? offsets) -> (Tensor, Tensor)",
        lambda x, descending, offsets: core.sort(x, None, descending, offsets, True, True),
        lambda x, *_: _with_indices(x, x.shape),
        _save_places,
        _places_backward,
    )
    _define(
        "sort_keys(Tensor x, bool descending, Tensor? offsets) -> Tensor",
        lambda x, descending, offsets: core.sort(x, None, descending, offsets, True, False)[0],
        lambda x, *_: x.new_empty(x.shape),
    )
    _define(
        "search(Tensor a, Tensor v, bool right) -> Tensor",
        core.search,
        lambda a, v, _: v.new_empty(v.shape, dtype=torch.int64),
    )
    _define(
        "topk(Tensor x, SymInt k, bool largest) -> (Tensor, Tensor)",
        core.top_k,
        lambda x, k, _: _with_indices(x, (*x.shape[:-1], k)),
        _save_places,
        _places_backward,
    )
