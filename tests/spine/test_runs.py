"""What a second run does and does not do, and what a killed or failing one leaves behind."""

import shutil
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest

import toy
from support import COMMAND, ENVIRONMENT, cyclelock, pick, records, rows, run, samples


def names_in(results):
    return Counter(record["name"] for record in records(results))


def test_only_what_is_new_is_built_and_measured(tmp_path):
    # The comment makes this source new to the store.
    toy.project(tmp_path, {"one": {"top": f"// {tmp_path} {time.time()}"}})
    results = tmp_path / "results"
    assert "Building 1/1" in cyclelock("run", cwd=tmp_path).stderr
    again = cyclelock("run", cwd=tmp_path)
    assert "Building" not in again.stderr
    assert "toy" in again.stdout
    assert len(records(results)) == 1

    definition = tmp_path / "cyclelock.nix"
    definition.write_text(definition.read_text().replace('"-Os"', '"-Os" "-O3 -funroll-loops"'))
    said = cyclelock("run", cwd=tmp_path).stderr
    assert "Building 1/1" in said
    assert "Measuring 1/1" in said
    assert [record["flags"] for record in records(results)] == ["-Os", "-O3 -funroll-loops"]


def test_equal_images_are_measured_once(tmp_path):
    toy.project(tmp_path, {"one": {}, "twin": {"top": "// the same code"}})
    assert "Measuring 1/1" in cyclelock("run", cwd=tmp_path).stderr
    one, twin = records(tmp_path / "results")
    assert (one["measured_as"], twin["measured_as"]) == (None, one["name"])
    assert one["timings"] == twin["timings"]
    assert one["source_sha256"] != twin["source_sha256"]


def test_more_lengths_add_to_a_result(tmp_path):
    toy.project(tmp_path, {"one": {}})
    cyclelock("run", cwd=tmp_path)
    cyclelock("run", "--lengths", "1-2,100", cwd=tmp_path)
    assert len(rows("query", "FROM results", cwd=tmp_path)) == 1
    lengths = rows("query", "SELECT bytes FROM timings ORDER BY bytes", cwd=tmp_path)
    assert [row["bytes"] for row in lengths] == [1, 2, 8, 64, 100]


def test_tables_follow_an_edit_and_its_undoing(tmp_path):
    medians = []
    for before in ("", "__builtin_avr_delay_cycles(6400);", ""):
        toy.project(tmp_path, {"one": {"before": before}})
        (row,) = rows("run", cwd=tmp_path)
        medians.append(row["median"])
    assert medians[0] == medians[2]
    assert medians[1] == pytest.approx(medians[0] + 100, abs=1)


def test_a_wrong_result_is_not_hidden_by_a_later_run_of_other_lengths(tmp_path):
    toy.project(tmp_path, {"ref": {}, "narrow": {"length": "unsigned char"}}, with_vectors=False)
    run(tmp_path / "results", "--lengths", "300", cwd=tmp_path)
    found = run(tmp_path / "results", "--lengths", "8", cwd=tmp_path)
    assert pick(found, implementation="narrow")["status"] == "wrong"


def test_vectors_make_a_new_primitive_ok(tmp_path):
    toy.project(tmp_path, {"ref": {}}, with_vectors=False)
    results = tmp_path / "results"
    assert pick(run(results, cwd=tmp_path))["status"] == "unverified"
    cyclelock("vectors", "toy", cwd=tmp_path)
    written = (tmp_path / "algorithms/crypto_hash/toy/vectors.txt").read_text()
    assert f"Len = 3\nMD = {toy.digest(bytes([0, 1, 2])).hex().upper()}" in written
    record = pick(run(results, cwd=tmp_path))
    assert (record["status"], record["verified_by"]) == ("ok", ["self-generated vectors"])
    assert "already has vectors" in cyclelock("vectors", "toy", cwd=tmp_path, status=2).stderr


def test_files_as_people_save_them_give_the_same_result(tmp_path):
    clean = toy.project(tmp_path / "clean", {"one": {}})
    saved = Path(shutil.copytree(clean, tmp_path / "Mes données (it's $new)"))
    for file in (saved / "algorithms").rglob("*.*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    folder = saved / "algorithms/crypto_hash/toy/one"
    (folder / "hash.c").rename(folder / "hachage é $(x).c")
    first, second = (pick(run(root / "résultats", cwd=root)) for root in (clean, saved))
    assert second["status"] == "ok"
    assert (first["image_sha256"], samples(first, 64)) == (
        second["image_sha256"],
        samples(second, 64),
    )


def test_flags_stay_text(tmp_path):
    toy.project(
        tmp_path, {"one": {"top": "const char *text = TEXT;", "before": "state += text[1] - '(';"}}
    )
    flags = '-Os -DTEXT="$(false);`false`\'${x}"'
    record = pick(run(tmp_path / "results", "--flags", flags, cwd=tmp_path))
    assert (record["status"], record["flags"]) == ("ok", flags)


def test_a_machines_fault_is_no_result_and_stops_nothing(tmp_path):
    toy.project(tmp_path, {"good": {}, "full": {"top": "#error No space left on device"}})
    for _ in range(2):
        said = cyclelock("run", cwd=tmp_path, status=1).stderr
        assert "could not build 1 image" in said
        assert "No space left on device" in said
    assert [record["implementation"] for record in records(tmp_path / "results")] == ["good"]


def descendants_using(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").readlink() == folder:
                found.append(process.name)
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_the_next_completes_it(tmp_path, stop):
    slow = {f"v{n}": {"before": f"__builtin_avr_delay_cycles({300_000 + n});"} for n in range(8)}
    toy.project(tmp_path, slow)
    results = tmp_path / "results"
    command = [*COMMAND, "run"]
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, stderr=subprocess.PIPE) as first:
        wait_until(lambda: any(results.glob("*.jsonl")))
        first.send_signal(stop)
        assert b"Traceback" not in first.communicate()[1]
    wait_until(lambda: not descendants_using(tmp_path))
    cyclelock("run", cwd=tmp_path)
    assert list(names_in(results).values()) == [1] * len(slow)


def test_two_runs_on_one_folder_give_each_result_once(tmp_path):
    toy.project(tmp_path, {"one": {}, "two": {"word": "volatile uint32_t"}})
    command = [*COMMAND, "run"]
    both = [subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    found = rows("query", "SELECT implementation, status FROM results ORDER BY 1", cwd=tmp_path)
    assert found == [{"implementation": name, "status": "ok"} for name in ("one", "two")]


def test_a_torn_last_line_is_measured_again(tmp_path):
    toy.project(tmp_path, {"one": {}})
    cyclelock("run", cwd=tmp_path)
    (file,) = (tmp_path / "results").iterdir()
    file.write_text(file.read_text()[:-40])
    (row,) = rows("run", cwd=tmp_path)
    assert row["implementation"] == "one"


def test_usual_lengths_replace_those_of_ebash_alone(tmp_path):
    sweep = 'platforms = [ "atmega1284p" "attiny85" ]; lengths = null; usualLengths = [ 3 70 ];'
    toy.project(tmp_path, {"one": {}}, sweep=sweep)
    found = run(tmp_path / "results", cwd=tmp_path)
    assert pick(found, platform="atmega1284p")["lengths"] == [3, 70]
    assert pick(found, platform="attiny85")["lengths"] == [8, 50, 100, 500]
