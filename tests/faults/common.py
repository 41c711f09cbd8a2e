"""Watching a run from outside."""

import time
from collections import Counter

from support import records


def names_in(results):
    return Counter(record["name"] for record in records(results))


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
