import torch
from torch import Tensor
from torch._C import _are_functorch_transforms_active, _len_torch_dispatch_stack
from torch.autograd import forward_ad
from torch.compiler import is_dynamo_compiling
from torch.utils.dlpack import to_dlpack

from cudpp import _core
from cudpp._libraries.base import Differentiable, Library, Shortcuts, name_of_class
from cudpp._libraries.torch_operators import Operators, refuse_tangent, register
from cudpp._types import Native

_DTYPES = {name: getattr(torch, name) for name in _core.TYPE_NAMES}
_NAMES = {dtype: name for name, dtype in _DTYPES.items()}
_OPERATORS = Operators()
_is_tracing = getattr(torch._C, "_is_tracing", bool)  # TorchScript is being removed.
# A build for the CPU has neither. Their forms in torch.cuda take microseconds.
_current_gpu: Native = getattr(torch._C, "_cuda_getDevice", None)
_current_stream: Native = getattr(torch._C, "_cuda_getCurrentRawStream", None)


class PyTorch(Library):
    xp = torch
    array_type = Tensor
    array_noun = "a PyTorch tensor"
    shortcuts = Shortcuts(
        Tensor.is_neg,
        # As compiled graphs allocate. It is the same allocator, without the dispatcher.
        torch._C._dynamo.guards._empty_strided_cpu,
        torch._C._dynamo.guards._empty_strided_cuda,
        _current_gpu,
        tuple(_DTYPES.values()),
    )
    stream = staticmethod(_current_stream)

    def packed(self, x: Tensor, name: str) -> Tensor:
        self.type_name(x, name)
        if x.layout != torch.strided or x.is_nested:
            raise TypeError(f"{name} must be a dense tensor, and not a sparse or a nested one")
        if not (x.is_cpu or x.is_cuda):
            raise ValueError(f"{name} is on {x.device}, but cudpp runs on the CPU and CUDA GPUs")
        if type(x).__torch_dispatch__ is not Tensor.__torch_dispatch__:
            raise TypeError(f"{name} is a {name_of_class(type(x))}, whose memory cudpp cannot read")
        x = x.detach().resolve_neg().contiguous()
        return x if x.data_ptr() % x.element_size() == 0 else x.clone()

    def export(self, x: Tensor) -> object:
        return to_dlpack(x)

    def empty(self, like: Tensor, shape: tuple[int, ...], dtype: str) -> Tensor:
        return like.new_empty(shape, dtype=_DTYPES[dtype])

    def out_of_memory(self, message: str) -> Exception:
        error: Exception = torch.cuda.OutOfMemoryError(message)
        return error

    def differentiable(self, *inputs: Tensor) -> Differentiable:
        """The operators if anything may be watching, since they cost more than a short call."""
        if (
            is_dynamo_compiling()
            or _len_torch_dispatch_stack()
            or _is_tracing()
            or _are_functorch_transforms_active()
            or forward_ad._current_level >= 0
        ):
            return _OPERATORS
        for x in inputs:
            if type(x) is not Tensor or (x.requires_grad and torch.is_grad_enabled()):
                return _OPERATORS
        return self.core

    def plain(self, function: str) -> _core.Framework:
        if is_dynamo_compiling():  # It ends its graph at the call.
            return self.core
        if _is_tracing() or (_len_torch_dispatch_stack() and _is_recording()):
            raise RuntimeError(f"cudpp.{function} is no PyTorch operator, so a trace would miss it")
        if _are_functorch_transforms_active():
            raise RuntimeError(f"cudpp.{function} does not work under the transforms of torch.func")
        return self.core

    def refuse_gradient(self, function: str, *inputs: Tensor) -> None:
        for x in inputs:
            refuse_tangent(x)
            if x.requires_grad and torch.is_grad_enabled():
                raise RuntimeError(
                    f"cudpp.{function} has no gradient, but an input requires one; "
                    "detach that, or call it under torch.no_grad()"
                )

    def is_on_host(self, x: Tensor) -> bool:
        return bool(x.is_cpu)

    def type_name(self, x: Tensor, name: str = "x") -> str:
        return _NAMES.get(x.dtype) or self.checked_type(str(x.dtype), name)

    def from_python(self, value: object, like: Tensor, dtype: str | None) -> Tensor:
        if _holds_tensors(value):
            raise TypeError("a list of tensors would lose their gradients; use torch.stack")
        if hasattr(value, "item"):  # A scalar of NumPy's.
            value = value.item()
        if dtype is None and torch.as_tensor(value, device="cpu").is_floating_point():
            dtype = "float64"  # PyTorch would round them to its default type.
        wanted = _DTYPES[dtype] if dtype else None
        if isinstance(value, (int, float)):  # A fill needs no copy, so a graph can capture it.
            return torch.full((), value, dtype=wanted, device=like.device)
        return torch.as_tensor(value, dtype=wanted, device=like.device)

    def astype(self, x: Tensor, dtype: str, name: str = "x") -> Tensor:
        return x if self.type_name(x, name) == dtype else x.to(_DTYPES[dtype])

    def take_along_axis(self, x: Tensor, indices: Tensor, axis: int) -> Tensor:
        if x.is_floating_point() or x.dtype == torch.bool:
            return torch.take_along_dim(x, indices, axis)
        signed = _DTYPES[self.type_name(x).removeprefix("u")]  # It has no gather for the others.
        return torch.take_along_dim(x.view(signed), indices, axis).view(x.dtype)

    def arange(self, count: int, dtype: str, like: Tensor) -> Tensor:
        return torch.arange(count, dtype=_DTYPES[dtype], device=like.device)


def _holds_tensors(value: object) -> bool:
    if isinstance(value, (list, tuple)):
        return any(_holds_tensors(each) for each in value)
    return isinstance(value, Tensor)


def _is_recording() -> bool:
    """Whether make_fx or torch.export is."""
    return torch._C._get_dispatch_mode(torch._C._TorchDispatchModeKey.PROXY) is not None


LIBRARY = PyTorch()
register(LIBRARY.core)
