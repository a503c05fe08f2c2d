"""Putting a network on a device, and how much work the device has room for."""

import torch
from torch import Tensor
from torch.nn import functional

from workbench.engines.neural.arithmetic import Arithmetic, fastest

_CPU_PIECES, _GPU_PIECES = 8_000, 400_000  # in a batch: source pieces times rows
_SHARE = 4  # a batch is planned to take this part of a GPU's memory


def arithmetic_on(device: str | Arithmetic, *, overflows: bool) -> Arithmetic:
    if device == "cuda":
        # cuDNN's attention makes a plan for each new shape, and a search has a new shape at every step.
        torch.backends.cuda.enable_cudnn_sdp(False)
    return fastest(torch.device(device), overflows=overflows) if isinstance(device, str) else device


def moved(weights: dict[str, Tensor], device: torch.device) -> dict[str, Tensor]:
    """Tied weights stay one tensor, and settings stay on the host, which reads them."""
    distinct = {id(tensor): tensor for tensor in weights.values()}
    there = {key: tensor.to(device) if tensor.dim() else tensor for key, tensor in distinct.items()}
    return {name: there[id(tensor)] for name, tensor in weights.items()}


def attended(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """torch's fused attention, for queries that are scaled already."""
    if queries.is_mps:  # whose kernels have misread strided tensors, with no error, in several releases
        queries, keys, values, mask = (each.contiguous() for each in (queries, keys, values, mask))
    return functional.scaled_dot_product_attention(queries, keys, values, mask, scale=1)


def relieve(device: torch.device) -> None:
    """MPS keeps a compiled graph for every shape that it has met, and a search repeats few."""
    if device.type == "mps" and torch.mps.driver_allocated_memory() > torch.mps.recommended_max_memory() / 2:
        torch.mps.empty_cache()


def batch_pieces(device: torch.device, piece_bytes: int) -> int:
    """From the memory that the device has, not what is free, so that it always cuts the same batches."""
    if device.type == "cuda":
        memory = torch.cuda.get_device_properties(device).total_memory
    elif device.type == "mps":
        memory = torch.mps.recommended_max_memory()
    else:
        return _CPU_PIECES
    return min(_GPU_PIECES, int(memory) // _SHARE // piece_bytes)
