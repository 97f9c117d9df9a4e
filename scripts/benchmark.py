#!/usr/bin/env python3
"""Measures prejudge beside a floor, and beside oj where it is installed, and prints the ratios.

Usage: scripts/benchmark.py [WORD]   runs the rows whose title holds WORD.
Set OJ_PYTHON to a Python that has online-judge-tools, to include oj. Linux only.
"""

from __future__ import annotations

import itertools
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PREJUDGE = str(ROOT / "target/release/prejudge")
PASSES = 9

# oj asks the network for updates when it starts, so that check is replaced first.
OJ = """
import sys, onlinejudge_command.update_checking as check
check.run = lambda: True
from onlinejudge_command.main import main
main(sys.argv[1:])
"""

ADD = """#include <stdio.h>
int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }
"""
MAXIMUM = "pub fn solution(nums: Vec<i32>) -> i32 { nums.into_iter().max().unwrap() }\n"
CALLING_MAIN = """
fn main() {
    use std::hint::black_box;
    black_box(solution(black_box(Vec::new()), black_box(Vec::new())));
}
"""

Work = Callable[[], object]


def run(*command: str, code: int = 0) -> Work:
    """Work that fails loudly unless the command ends as expected."""

    def work() -> None:
        ended = subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, timeout=120, check=False
        )
        if ended.returncode != code:
            sys.exit(f"{command} ended with {ended.returncode}:\n{ended.stderr.decode()}")

    return work


def oj(*arguments: str, code: int = 0) -> Work | None:
    python = os.environ.get("OJ_PYTHON")
    return run(python, "-c", OJ, *arguments, code=code) if python else None


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def row(
    title: str, floor: Work, ours: Work, peer: Work | None = None, peer_share: float = 1
) -> None:
    """Both sides take turns, after a warm-up. The peer runs once, on `peer_share` of the work."""
    if sys.argv[1:] and sys.argv[1] not in title:
        return
    passes = [(seconds(floor), seconds(ours)) for _ in range(PASSES + 1)][1:]
    base, own = (statistics.median(side) for side in zip(*passes))
    theirs = f"{seconds(peer) / peer_share / base:9.1f}×" if peer else ""
    print(
        f"{title:44}{base * 1e3:9.1f} ms{own * 1e3:9.1f} ms{own / base:8.2f}×{theirs}", flush=True
    )


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def tiny_cases(count: int) -> str:
    for number in range(count):
        write(f"tiny{count}/{number}.in", f"{number} 1\n")
        write(f"tiny{count}/{number}.out", f"{number + 1}\n")
    return f"tiny{count}"


def long_case(lines: int) -> str:
    """The wrong line is near the end, so that neither side can stop early."""
    text = "".join(f"{number * 7919 % 1000003}\n" for number in range(lines))
    write(f"long{lines}/1.in", text + "1\n2\n")
    write(f"long{lines}/1.out", text + "0\n2\n")
    return f"long{lines}"


def peak_memory(*arguments: str) -> str:
    """The runner's own high-water mark, sampled until it ends."""
    process = subprocess.Popen([PREJUDGE, *arguments], stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        peak = max(peak, int(found[1]) if found else 0)
        time.sleep(0.001)
    return f"{peak / 1024:.0f} MiB"


def programs() -> None:
    few, many = tiny_cases(1000), tiny_cases(10_000)
    loop = run("./spawn_loop", "1000", f"{few}/1.in", "./add")
    for jobs in "12":
        ours = run(PREJUDGE, few, "-c", "./add", "-j", jobs)
        parallel = ["-j", jobs] if jobs != "1" else []
        row(
            f"1,000 tiny cases, -j {jobs} / spawn loop",
            loop,
            ours,
            oj("t", "-d", few, "-c", "./add", *parallel),
        )
    row(
        "10,000 tiny cases / 1,000",
        run(PREJUDGE, few, "-c", "./add"),
        run(PREJUDGE, many, "-c", "./add"),
    )
    short, long = long_case(1_000_000), long_case(10_000_000)
    floor = run("sh", "-c", f"cat {short}/1.in | cmp - {short}/1.out", code=1)
    ours = run(PREJUDGE, short, "-c", "cat", code=1)
    row(
        "a million lines, one wrong / cat and cmp",
        floor,
        ours,
        oj("t", "-d", short, "-c", "cat", code=1),
    )
    row("ten million lines / a million", ours, run(PREJUDGE, long, "-c", "cat", code=1))
    for folder, command in [(few, "./add"), (many, "./add"), (short, "cat"), (long, "cat")]:
        print(f"  runner's memory on {folder}: {peak_memory(folder, '-c', command)}")


def builds() -> None:
    shutil.copytree(ROOT / "cases", "puzzle/cases")
    source = (ROOT / "src/solution.rs").read_text()
    line = "filled as i32"
    assert line in source, "the benchmark's edit no longer applies"
    write("puzzle/solution.rs", source)
    write("whole.rs", source + CALLING_MAIN)
    rustc, judge = run("rustc", "--edition=2021", "-O", "whole.rs"), run(PREJUDGE, "puzzle/cases")
    edits = itertools.count(100_000)

    def edit_and_judge() -> None:
        write("puzzle/solution.rs", source.replace(line, f"{line} % {next(edits)}"))
        judge()

    row("edit a line, to the verdict / rustc -O", rustc, edit_and_judge)
    row("judge again, unchanged / rustc -O", rustc, judge)


def functions() -> None:
    write("max/solution.rs", MAXIMUM)
    write("max/reference.rs", MAXIMUM.replace("max()", "reduce(i32::max)"))
    write(
        "max/cases/problem.toml",
        'reference = "../reference.rs"\n[input]\nnums = "[-1000..=1000; 1..=100]"\n',
    )
    write("pair.c", '#include <stdio.h>\nint main(void) { puts("1 2"); }\n')
    run("cc", "-O2", "-o", "pair", "pair.c")()
    floor = run("./spawn_loop", "2000", "pair.c", "./pair", "./add", "./add")
    ours = run(PREJUDGE, "stress", "max/cases", "--runs", "2000", "--seed", "1")
    # oj stops only at its count of failures, so here every round is one.
    hack = ["--hack-expected", "./add", "--hack-actual", "./pair"]
    peer = oj("g/i", "-d", "hack", *hack, "./pair", "200")
    row("2,000 stress rounds / three processes each", floor, ours, peer, peer_share=0.1)

    numbers = [number * 7919 % 1000003 for number in range(1_000_000)]
    write("max/big/1.in", f"{numbers}\n")
    write("max/big/1.out", f"{max(numbers)}\n")
    floor = run(sys.executable, "-c", "import json; max(json.load(open('max/big/1.in')))")
    row("a million integers / Python's json.load", floor, run(PREJUDGE, "max/big"))


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["PREJUDGE_CACHE"] = f"{folder}/cache"
        write("add.c", ADD)
        run("cc", "-O2", "-w", "-o", "add", "add.c")()
        run("rustc", "--edition=2021", "-O", str(ROOT / "scripts/spawn_loop.rs"))()
        print(f"{'work / floor':44}{'floor':>12}{'ours':>12}{'ratio':>9}{'oj':>10}")
        programs()
        builds()
        functions()
    if not sys.argv[1:]:
        subprocess.run(["cargo", "bench", "--quiet", "--bench", "solution"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
