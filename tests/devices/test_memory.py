import pytest

from workbench.devices.memory import shrinking


def cramped(room, message="CUDA out of memory."):
    def run(batch):
        if sum(batch) > room:
            raise RuntimeError(message)
        return [-key for key in batch]

    return run


@pytest.mark.parametrize(
    "message",
    [
        "CUDA out of memory. Tried to allocate 2.00 GiB",
        "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`",
        "MPS backend out of memory (MPS allocated: 8.00 GB)",
        "Insufficient Memory (00000008:kIOGPUCommandBufferCallbackErrorOutOfMemory)",
        "DefaultCPUAllocator: can't allocate memory",
    ],
)
def test_batches_shrink_and_only_what_cannot_fit_alone_is_lost(message):
    found = dict(shrinking(cramped(5, message), {key: key for key in range(1, 7)}, 100))
    assert found == {key: -key for key in range(1, 6)}


def test_making_room_that_never_helps_is_not_tried_for_ever():
    freed = iter([True] * 10)
    assert dict(shrinking(cramped(2), {1: 1, 2: 1, 3: 1}, 3, lambda: next(freed))) == {1: -1, 2: -2}


def test_another_fault_that_mentions_memory_is_not_hidden():
    with pytest.raises(RuntimeError, match="illegal"):
        list(shrinking(cramped(0, "CUDA error: an illegal memory access was encountered"), {1: 1}, 1))
