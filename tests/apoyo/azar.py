"""One seed gives every test its packs, deals, dice, names and Hypothesis examples.

`--semilla N` tries another, and a failure says which one it had.
"""

import os
from random import Random

import pytest
from hypothesis import settings

from nucleo import azar

_nombres = Random()


def sufijo(octetos=4):
    """Hex digits for a name that no other test has. A player's luck follows from their name."""
    return _nombres.randbytes(octetos).hex()


def pytest_addoption(parser):
    parser.addoption("--semilla", type=int, default=0, help="for packs, deals and dice")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    semilla = config.getoption("semilla")
    os.environ[azar.VARIABLE] = str(semilla)
    if semilla:
        config.option.hypothesis_seed = str(semilla)
    settings.register_profile("fijo", derandomize=not semilla, deadline=None, database=None)
    settings.load_profile("fijo")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    azar.SORTEOS.clear()
    _nombres.seed(f"{os.environ[azar.VARIABLE]} {item.nodeid}")


def pytest_terminal_summary(terminalreporter, exitstatus, config):
    if exitstatus == pytest.ExitCode.TESTS_FAILED:
        terminalreporter.line(f"To repeat this run's luck: --semilla {config.getoption('semilla')}")
