"""Measures each pair side by side, and prints the ratios beside their targets."""

import argparse
import compileall
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from cluster_sandbox import Stack
from tools.examples import EXAMPLES, ROOT

from .workloads import BY_HAND, MAIN_EXAMPLES, WORKLOADS

Row = tuple[str, str, str, float, float]
"""What was measured, our figure, the one it is compared with, the ratio, and the target."""

MIN_ROUNDS = 7


def _rounds(budget: float) -> Iterator[int]:
    """Go on until the seconds are spent. Noise weighs most on short programs, and so they get the most rounds."""
    end = time.monotonic() + budget
    return itertools.takewhile(lambda done: done < MIN_ROUNDS or time.monotonic() < end, itertools.count())


def _sample(name: str, variant: str, size: int) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.sample", name, variant, str(size)]
    # Pulumi's mocks leave event loops open in their threads, and Python complains about them as it exits.
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def _best(name: str, runs: dict[str, tuple[str, int]], budget: float) -> dict[str, dict[str, float]]:
    """Take turns, so that drift in the machine's speed hits all alike, and keep the lowest of each figure."""
    samples: dict[str, list[dict[str, float]]] = {label: [] for label in runs}
    for _ in _rounds(budget):
        for label, (variant, size) in runs.items():
            samples[label].append(_sample(name, variant, size))
    return {label: {key: min(it[key] for it in taken) for key in taken[0]} for label, taken in samples.items()}


def _times(what: str, ours: float, theirs: float, target: float) -> Row:
    return what, f"{ours * 1000:,.0f} ms", f"{theirs * 1000:,.0f} ms", ours / theirs, target


def under_mocks(budget: float) -> Iterator[Row]:
    for name, workload in WORKLOADS.items():
        runs = {variant: (variant, workload.size) for variant in ("ours", "by-hand", "check")}
        if name == "DNS records":
            runs["tenfold"] = ("check", 10 * workload.size)
        best, what = _best(name, runs, budget), f"{workload.size:,} {name}"
        ours, theirs = best["ours"], best["by-hand"]
        yield _times(f"{what}: time", ours["seconds"], theirs["seconds"], 1.10)
        sizes = (f"{it['memory'] / 1024:,.0f} MiB" for it in (ours, theirs))
        yield f"{what}: peak memory", next(sizes), next(sizes), ours["memory"] / theirs["memory"], 1.10
        yield _times(f"{what}: `check`", best["check"]["seconds"], theirs["seconds"], 0.02)
        if "tenfold" in best:
            yield _times("`check` of ten times as many", best["tenfold"]["seconds"], best["check"]["seconds"], 12)


def previews(budget: float, folder: Path) -> Iterator[Row]:
    for example in MAIN_EXAMPLES:
        copy = folder / example
        shutil.copytree(EXAMPLES[example], copy, ignore=shutil.ignore_patterns("venv"))
        shutil.copytree(BY_HAND, copy, dirs_exist_ok=True)
        stacks = [Stack(EXAMPLES[example], folder / f"{example}-ours"), Stack(copy, folder / f"{example}-by-hand")]
        taken: list[list[float]] = [[], []]
        for _ in _rounds(budget):  # The first also creates the stack, and so is never the fastest.
            for stack, seconds in zip(stacks, taken, strict=True):
                start = time.perf_counter()
                stack.preview()
                seconds.append(time.perf_counter() - start)
        yield _times(f"`pulumi preview` of {example}", min(taken[0]), min(taken[1]), 1.05)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=150, help="time to spend on each comparison")
    budget, missed = parser.parse_args().seconds, 0
    for package in ("cluster_core", *(workload.package for workload in WORKLOADS.values())):
        compileall.compile_dir(ROOT / package, quiet=1)  # As an installer would have.
    print("| Measured | Ours | Compared with | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in (under_mocks(budget), previews(budget, Path(folder))):
            for what, ours, theirs, ratio, target in rows:
                missed += ratio > target
                verdict = " (missed)" if ratio > target else ""
                print(f"| {what} | {ours} | {theirs} | {ratio:.3f} | {target:.2f}{verdict} |", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
