import os
import subprocess
import sys

import pytest

_SCRIPT = """
import torch
from workbench.engines.neural.arithmetic import fastest

torch.manual_seed(1)
weight = (torch.randn(96, 256) * 90).clamp(-127, 127).to(torch.int8)
unit, bias, rows = torch.rand(96), torch.randn(96), torch.randn(7, 256).sign() + torch.rand(7, 256) / 9
exact = rows @ (weight * unit[:, None]).t() + bias
found = fastest(torch.device("cpu"), overflows=False).linear(weight, unit, bias)(rows)
print(float((found - exact).norm() / exact.norm()))
"""


@pytest.mark.parametrize("instructions", ["ALL", "AVX2"])
def test_large_products_are_not_cut_off_whatever_the_processor(instructions):
    settings = os.environ | {"ONEDNN_MAX_CPU_ISA": instructions}
    assert float(subprocess.check_output([sys.executable, "-c", _SCRIPT], env=settings)) < 0.03
