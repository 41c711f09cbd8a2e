"""A Ctrl-C that lands where Python cannot raise it."""

import subprocess
import sys

from support import ENVIRONMENT, ROOT

INTERRUPTED_AT_EACH_FORK = """
import os, signal
from cyclelock.main import main
os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGTERM))
main()
"""


def test_an_interrupt_while_nix_is_started_ends_the_command():
    paths = ":".join(str(ROOT / name) for name in ("cli", "runners", "reports"))
    done = subprocess.run(
        [sys.executable, "-P", "-c", INTERRUPTED_AT_EACH_FORK, "list", "images"],
        cwd=ROOT,
        env=ENVIRONMENT | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (130, "")
    assert "Traceback" not in done.stderr
