import _thread
import io
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from tqdm import tqdm

import bezzel

# Each would run for hours. They run in a child, so that a failure is no hang.
ENDLESS = [
    "bezzel.count(26, method='bitmask')",
    "bezzel.count(25, threads=1)",
    "bezzel.estimate(100, seconds=1e5)",
    "next(bezzel.solutions(20, method='permutations'))",
    "next(bezzel.solutions(20, method='permutations', threads=1))",
]

# The thread that interrupts is a Python thread, so it runs only if the call has released the GIL.
CHILD = """
import _thread, signal, threading, bezzel
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, _thread.interrupt_main).start()
    {}
except KeyboardInterrupt:
    print(bezzel.count(8))
"""


@pytest.mark.parametrize("call", ENDLESS)
def test_a_long_call_lets_threads_run_and_stops_on_ctrl_c(call):
    command = [sys.executable, "-c", CHILD.format(call)]
    child = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (child.stdout, child.stderr) == ("92\n", "")


def test_a_listing_goes_on_after_ctrl_c():
    listing = bezzel.solutions(20, method="permutations", threads=1)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupted_next():
        threading.Timer(0.1, _thread.interrupt_main).start()
        next(listing)

    try:
        for _ in range(2):
            with pytest.raises(KeyboardInterrupt):
                interrupted_next()
    finally:
        signal.signal(signal.SIGINT, handler)


def test_threads_may_share_a_listing():
    listing = bezzel.solutions(11)
    with ThreadPoolExecutor(3) as pool:
        shares = list(pool.map(list, [listing] * 3))
    assert sorted(board for share in shares for board in share) == list(bezzel.solutions(11))


WITH_PROGRESS = [
    lambda progress: bezzel.count(15, progress=progress),
    lambda progress: bezzel.solve(100_000, seed=1, progress=progress),
    lambda progress: bezzel.solve(40, queens=["b4"], progress=progress),
    lambda progress: bezzel.estimate(20, samples=2000, progress=progress),
]


@pytest.mark.parametrize("call", WITH_PROGRESS)
def test_progress_comes_on_the_calling_thread_and_ends_at_1(call):
    seen = []
    call(lambda fraction: seen.append((fraction, threading.get_ident())))
    assert all(0 <= fraction <= 1 and thread == threading.get_ident() for fraction, thread in seen)
    assert seen[-1][0] == 1


@pytest.mark.parametrize("call", WITH_PROGRESS)
def test_an_exception_from_the_callback_reaches_the_caller(call):
    with pytest.raises(ZeroDivisionError):
        call(lambda fraction: fraction / 0)


@pytest.mark.parametrize(("total", "end"), [(None, 100), (1, 1), (1000, 1000)])
def test_a_tqdm_bar_ends_full(total, end):
    with tqdm(total=total, file=io.StringIO()) as bar:
        assert bezzel.count(15, progress=bar) == 2279184
        assert bar.n == pytest.approx(end)


def test_the_class_of_a_bar_is_refused():
    with pytest.raises(TypeError, match=r"pass tqdm\(\)"):
        bezzel.count(8, progress=tqdm)
