"""Where, and in which numbers, the network multiplies."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True, slots=True)
class Arithmetic:
    device: torch.device
    dtype: torch.dtype = torch.float32  # of attention, and products not in int8; scores are always float32
    integer: bool = False  # products in int8, as the weights are kept

    @property
    def on_host(self) -> bool:
        """Whether looking at a tensor's values is free. A GPU would have to finish its queue first."""
        return self.device.type == "cpu"


def fastest(device: torch.device, *, overflows: bool) -> Arithmetic:
    """The quickest that the device has instructions for. `overflows`: float16 cannot hold the model."""
    if device.type == "cpu":
        # Without VNNI torch's int8 product is a plain loop. Attention gains nothing from bfloat16.
        return Arithmetic(device, integer=torch.cpu._is_vnni_supported())
    if not overflows:
        return Arithmetic(device, torch.float16)
    halved = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return Arithmetic(device, torch.bfloat16 if halved else torch.float32)


class Linear:
    """Rows times an int8 matrix, each of whose rows has its own unit."""

    def __init__(self, weight: Tensor, unit: Tensor, bias: Tensor | None, arithmetic: Arithmetic) -> None:
        self._arithmetic = arithmetic
        if arithmetic.integer:
            self._weight, self._unit, self._bias = weight, unit, bias
        else:
            self._weight = (weight * unit[:, None]).to(arithmetic.dtype)
            self._bias = None if bias is None else bias.to(arithmetic.dtype)

    def __call__(self, rows: Tensor) -> Tensor:
        if not self._arithmetic.integer:
            return functional.linear(rows.to(self._arithmetic.dtype), self._weight, self._bias)
        rows = rows.float()
        unit = rows.abs().amax(1, keepdim=True).clamp_(min=1e-20).div_(127)
        whole = torch._int_mm((rows / unit).round_().to(torch.int8), self._weight.t())
        product = whole.view(torch.float32).copy_(whole).mul_(unit).mul_(self._unit)
        return product if self._bias is None else product.add_(self._bias)
