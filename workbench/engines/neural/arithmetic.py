"""Where, and in which numbers, the network multiplies."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

Linear = Callable[[Tensor], Tensor]

# oneDNN compiles and keeps a kernel for each number of rows, so that is rounded up to a multiple of these.
_ROWS, _MANY_ROWS = 4, 16
_SAFE_PAIR = 127  # two weights that sum to this, and one more from rounding, times 255 fit in 16 bits


@dataclass(frozen=True, slots=True)
class Arithmetic:
    device: torch.device
    dtype: torch.dtype = torch.float32  # of attention, and products not in int8; scores are always float32
    integer: bool = False  # products in int8, as the weights are kept

    @property
    def on_host(self) -> bool:
        """Whether looking at a tensor's values is free. A GPU would have to finish its queue first."""
        return self.device.type == "cpu"

    def empty(self, *shape: int) -> Tensor:
        return torch.empty(shape, dtype=self.dtype, device=self.device)

    def linear(self, weight: Tensor, unit: Tensor, bias: Tensor | None) -> Linear:
        """Rows times an int8 matrix, each of whose rows has its own unit."""
        if self.integer:
            return _IntegerLinear(*(_narrowed(weight, unit) if _saturates() else (weight, unit)), bias)
        weight, bias = (weight * unit[:, None]).to(self.dtype), None if bias is None else bias.to(self.dtype)
        return lambda rows: functional.linear(rows.to(self.dtype), weight, bias)


def fastest(device: torch.device, *, overflows: bool) -> Arithmetic:
    """The quickest that the device has instructions for. `overflows`: float16 cannot hold the model."""
    if device.type == "cpu":
        # oneDNN's int8 is for x86. Apple silicon multiplies float32 on a matrix unit of its own.
        return Arithmetic(device, integer=torch._C._has_mkldnn and torch.cpu._is_avx2_supported())
    if not overflows:
        return Arithmetic(device, torch.float16)
    halved = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return Arithmetic(device, torch.bfloat16 if halved else torch.float32)


class _IntegerLinear:
    """Each row is rounded to 256 steps between its own least and greatest, so no other row affects it."""

    def __init__(self, weight: Tensor, unit: Tensor, bias: Tensor | None) -> None:
        self._packed, self._unit, self._bias = torch.ops.onednn.qlinear_prepack(weight, None), unit, bias
        self._zeros = torch.zeros(len(unit), dtype=torch.long)
        self._sums = weight.sum(1, dtype=torch.int32) * unit

    def __call__(self, rows: Tensor) -> Tensor:
        count, width = rows.shape
        # Each row's bytes, and after them its step and its least as two float32.
        rounded = torch.ops.quantized.embedding_bag_byte_prepack.default(rows.float())
        step, least = rounded[:, width:].view(torch.float32).chunk(2, 1)
        whole = rounded.new_empty(count + -count % (_ROWS if count < 8 * _MANY_ROWS else _MANY_ROWS), width)
        whole[:count] = rounded[:, :width]
        product: Tensor = torch.ops.onednn.qlinear_pointwise.default(
            whole, 1.0, 0, self._packed, self._unit, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )[:count]
        product.mul_(step).addcmul_(least, self._sums)
        return product if self._bias is None else product.add_(self._bias)


@cache
def _saturates() -> bool:
    """Without VNNI, neighbouring products are added in 16 bits, and large ones are cut off."""
    layer = _IntegerLinear(torch.full((64, 64), 127, dtype=torch.int8), torch.ones(64), None)
    return bool(layer(torch.arange(64).clamp(max=1)[None] * 255.0).min() < 63 * 127 * 255)


def _narrowed(weight: Tensor, unit: Tensor) -> tuple[Tensor, Tensor]:
    """In units just large enough that no two neighbours' products can be cut off."""
    wide = weight.float()
    coarser = ((wide[:, ::2] + wide[:, 1::2]).abs_().amax(1) / _SAFE_PAIR).clamp_(min=1)
    return wide.div_(coarser[:, None]).round_().to(torch.int8), unit * coarser
