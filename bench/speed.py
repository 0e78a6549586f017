"""The server's CPU, memory and latency, interleaved with the baseline. Needs Linux and two cores."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import psutil

Figures = dict[str, float]


@contextmanager
def pinned(core: int, *arguments: object) -> Iterator["subprocess.Popen[str]"]:
    cpu = sorted(os.sched_getaffinity(0))[core]
    command = ["taskset", "-c", str(cpu), sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process: "subprocess.Popen[str]", start: str) -> str:
    for line in process.stdout or ():
        if line.startswith(start):
            return line
    raise SystemExit(f"{process.args!r} ended before it printed {start!r}")


def measure(baseline: bool, *load_flags: object) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        ours = ["war_server", "--host", "127.0.0.1", "--port", 0, "--no-announce", "--log-level", "error"]
        with pinned(0, *(["bench.baseline"] if baseline else [*ours, "--data-dir", folder])) as server:
            port, watched = (
                wait_for(server, "war-client").rpartition(":")[2].strip(),
                psutil.Process(server.pid),
            )
            time.sleep(0.3)
            idle = watched.memory_info().rss
            with pinned(1, "bench.load", "--port", port, *["--baseline"] * baseline, *load_flags) as load:
                marks = []
                for word in "start", "stop":
                    wait_for(load, word)
                    marks.append(
                        (sum(watched.cpu_times()[:2]), watched.memory_info().rss, time.perf_counter())
                    )
                figures: Figures = json.loads(wait_for(load, "{"))
    (cpu_before, rss_before, began), (cpu_after, rss_after, ended) = marks
    if figures["refusals"]:
        raise SystemExit("The server refused some of the load, so the figures would mean nothing.")
    return figures | {
        "cpu_us": (cpu_after - cpu_before) / max(figures["rounds"], 1) * 1e6,
        "busy": (cpu_after - cpu_before) / (ended - began),
        "idle_mib": idle / 2**20,
        "start_mib": rss_before / 2**20,
        "end_mib": rss_after / 2**20,
    }


def interleave(runs: int, cases: dict[str, tuple[object, ...]], *shown: str) -> dict[str, Figures]:
    """Identical runs differ a lot on a shared machine, so cases take turns and the median counts."""
    results: dict[str, list[Figures]] = {name: [] for name in cases}
    for _ in range(runs):
        for name, flags in cases.items():
            results[name].append(measure(name.startswith("baseline"), *flags))
    for name, figures in results.items():
        spread = [(key, sorted(run[key] for run in figures)) for key in shown]
        print(
            f"{name:<28}",
            *(f"{key} {median(v):.2f} ({v[0]:.2f}-{v[-1]:.2f})" for key, v in spread),
            flush=True,
        )
    return {
        name: {key: median(run[key] for run in runs) for key in runs[0]} for name, runs in results.items()
    }


def flat_out(quick: bool) -> Figures:
    load = ("--tables", 100, "--warm-up", 1 if quick else 3, "--window", 3 if quick else 6)
    cases: dict[str, tuple[object, ...]] = {"baseline": load, "war": load}
    if not quick:
        cases["war, with questions"] = (*load, "--ask", "winner")
    cpu = interleave(3 if quick else 5, cases, "cpu_us", "busy")
    held = measure(False, "--tables", 1000, "--hold", "--warm-up", 1, "--window", 0.2)
    return {
        "cpu_us_per_round": cpu["war"]["cpu_us"],
        "cpu_vs_baseline": cpu["war"]["cpu_us"] / cpu["baseline"]["cpu_us"],
        "idle_mib": held["idle_mib"],
        "kib_per_connection": (held["start_mib"] - held["idle_mib"]) * 1024 / 2000,
    }


def at_scale() -> Figures:
    paced = ("--period", 2, "--warm-up", 4, "--window", 12)
    cases: dict[str, tuple[object, ...]] = {
        "baseline, 5,000 tables": ("--tables", 5000, *paced),
        "war, 5,000 tables": ("--tables", 5000, *paced),
        "war, 500 tables": ("--tables", 500, *paced),
    }
    baseline, large, small = interleave(3, cases, "cpu_us", "busy", "p50_ms", "p99_ms").values()
    one_table = ("--tables", 1, "--period", 0.02, "--warm-up", 0.5, "--window", 6)
    cases = {
        "one table alone": one_table,
        "with 500 spectators": (*one_table, "--spectators", 500),
        "beside troublemakers": (*one_table, "--troublemakers"),
    }
    interleave(1, cases, "rounds", "p50_ms", "p99_ms")
    churn = ("--tables", 100, "--rounds", 1, "--warm-up", 5, "--matches", 100_000)
    interleave(1, {"100,000 finished matches": churn}, "start_mib", "end_mib")
    return {
        "p99_vs_baseline": large["p99_ms"] / baseline["p99_ms"],
        "growth": large["cpu_us"] / small["cpu_us"],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    is_quick = parser.parse_args().quick
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    summary = flat_out(is_quick) | ({} if is_quick else at_scale())
    print(json.dumps({name: round(value, 2) for name, value in summary.items()}))
