"""The benchmark that writes to the database by itself still fits the schema. Nothing here is timed."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest


@pytest.mark.skipif(
    sys.platform != "linux" or len(psutil.Process().cpu_affinity()) < 2, reason="needs Linux and two cores"
)
def test_the_erasing_benchmark_erases_its_class():
    command = [sys.executable, "-m", "bench.erasing", "10000"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True, timeout=120)
    assert "files with a name 0.00" in printed
