"""A disk that really fills, and Nix's garbage collector, on a store of the test's own."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

import toy
from support import cyclelock, records

from .common import names_in

IS_ROOT = os.geteuid() == 0


class Machine:
    """A mount namespace in which `store`, `results` and `tmp` are small disks of their own."""

    def __init__(self, folder, holder):
        self.folder = folder
        self.inside = Path(f"/proc/{holder}/root{folder}")
        user = [] if IS_ROOT else ["--user", "--preserve-credentials"]
        self._enter = ["nsenter", f"--target={holder}", "--mount", *user]

    def cyclelock(self, *arguments, cwd, env=None, status=0):
        own = {"CYCLELOCK_STORE": "store", "XDG_CACHE_HOME": "cache", "TMPDIR": "tmp"}
        env = {name: str(self.folder / part) for name, part in own.items()} | (env or {})
        prefix = [*self._enter, "env", f"--chdir={cwd}"]
        return cyclelock(*arguments, env=env, status=status, prefix=prefix).stderr

    def run(self, project, **settings):
        results = self.folder / "results" / project.name
        return self.cyclelock("run", "--results", results, cwd=project, **settings)

    def results(self, project):
        return self.inside / "results" / project.name

    def fill(self, disk, spare):
        filler = self.inside / disk / "filler"
        with filler.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(filler).free - spare)
        return filler


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machine")
    script = """
        for disk in store:700m tmp:200m results:1m; do
            mkdir "${disk%:*}" && mount -t tmpfs -o "size=${disk#*:}" none "${disk%:*}" || exit
        done
        echo ready && read -r _
    """
    user = [] if IS_ROOT else ["--map-current-user", "--keep-caps"]
    command = ["unshare", *user, "--mount", "sh", "-c", script]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, **pipes) as holder:
        assert holder.stdout.readline() == b"ready\n"
        machine = Machine(folder, holder.pid)
        project = toy.project(folder / "warm-up", {"one": {}})
        cyclelock("setup", "--platform", "atmega1284p", "--archive", folder / "pins.tar")
        machine.cyclelock("setup", "--from", folder / "pins.tar", cwd=project)
        machine.run(project)
        yield machine


def variants(project, count):
    tops = (f"// {project} {number}" for number in range(count))
    return {f"v{number}": {"top": top} for number, top in enumerate(tops)}


@pytest.mark.parametrize(
    ("disk", "spare"), [("results", 8192), ("tmp", 8192), ("store", 0), ("store", 700_000)]
)
def test_a_full_disk_is_named_and_the_next_run_completes_the_work(machine, tmp_path, disk, spare):
    toy.project(tmp_path, variants(tmp_path, 12))
    filler = machine.fill(disk, spare)
    try:
        said = machine.run(tmp_path, status=1)
    finally:
        filler.unlink()
    assert "No space left on device" in said or "disk is full" in said, said
    machine.run(tmp_path)
    query = "SELECT count(*), min(status), max(status) FROM records"
    found = cyclelock("query", query, "--results", machine.results(tmp_path), "--format", "csv")
    assert found.stdout.splitlines()[1] == "12,ok,ok"


def test_a_collection_before_any_call_to_nix_loses_nothing(machine, tmp_path):
    store = machine.inside / "store/nix"
    # Unpacking the compilers again after each collection would only take time.
    for path in (store / "store").iterdir():
        if path.is_dir() and "toy" not in path.name and not path.name.endswith("-source"):
            with suppress(FileExistsError):
                (store / "var/nix/gcroots" / path.name).symlink_to(f"/nix/store/{path.name}")

    real = Path(shutil.which("nix-store"))
    log = tmp_path / "collections"
    shims = tmp_path / "bin"
    shims.mkdir()
    (shims / "nix").symlink_to(real.with_name("nix"))
    for program in ("nix-store", "nix-instantiate"):
        # A real collector spares what was asked for while it runs, so a repeated build is spared.
        (shims / program).write_text(f"""#!/bin/sh
            for last; do :; done
            case "$*" in
            *--realise*) grep -qxF "$last" {log} || {{ echo "$last" >>{log}; due=1; }} ;;
            *) due=1 ;;
            esac
            [ -z "$due" ] || {real} --store {machine.folder}/store --gc >>{log} 2>&1
            exec {shlex.quote(str(real.with_name(program)))} "$@"
        """)
        (shims / program).chmod(0o755)

    toy.project(tmp_path, variants(tmp_path, 3))
    path = {"PATH": f"{shims}:{os.environ['PATH']}"}
    machine.run(tmp_path, env=path)
    assert re.search(r"deleting .*atmega1284p.hash.toy.v0.gcc5.*\.drv", log.read_text())
    assert list(names_in(machine.results(tmp_path)).values()) == [1] * 3
    assert {record["status"] for record in records(machine.results(tmp_path))} == {"ok"}
