"""Every search stops at its time limit and on Ctrl-C."""

import signal
import sys

import pytest
from support import ROOT, cli

ENDLESS = ["enumerate", "a square is above a circle", "--grid=5x5", "--objects=0-25"]
UNPROVABLE = ["entails", "a square is red", "there is a square", "--max-objects=200"]
SEARCHES = [
    [*ENDLESS, "--count"],
    ENDLESS,
    ["entails", "most squares are red", "a square is red"],
    ["equivalent", "a square is red", "there is a red square"],
    ["trivial", "a round circle is red"],
    ["flip", ROOT / "examples" / "world.json", "there is a square"],
]


@pytest.mark.parametrize("arguments", SEARCHES, ids=lambda arguments: arguments[0])
def test_a_time_limit_exits_4(arguments):
    assert cli(*arguments, "--time-limit=1e-9").exit_code == 4


def test_a_time_limit_stops_the_solver():
    result = cli(*ENDLESS, "--count", "--time-limit=0.3")
    assert (result.exit_code, result.stdout) == (4, "")


def test_a_time_limit_stops_the_measuring_of_a_grid():
    domain = ["--grid=6x6", "--sizes=0.1,0.2,0.3,0.4,0.5,0.6"]  # too large, were it all measured
    assert (
        cli("enumerate", "a square is behind a circle", *domain, "--time-limit=1e-9").exit_code == 4
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("arguments", [*SEARCHES[:2], UNPROVABLE], ids=["count", "list", "entails"])
def test_ctrl_c_stops_the_solver(arguments):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    try:
        assert cli(*arguments).exit_code == 130
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
