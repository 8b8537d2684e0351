#!/usr/bin/python3
"""Times each command on a small input and on two larger ones, a tenfold step apart.

    commands.py PATH_TO_RETRYSCOPE

Prints a Markdown table of wall time, start-up included, and of peak memory for the largest.
"""

import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RETRIES = (25, 10_000, 100_000)
FULL = "--formula 'uniform(0, min(20, 0.1 * 2**n))'"


def table(formula: str, output: str = "csv") -> str:
    return f"table --formula '{formula}' --retries {{}} --format {output}"


# What is timed, the command with {} for the size, and the sizes.
JOBS: list[tuple[str, str, tuple[int, int, int]]] = [
    ("`table`, text (retries)", f"table {FULL} --retries {{}}", RETRIES),
    ("`table`, JSON", f"table {FULL} --retries {{}} --format json", RETRIES),
    ("`table`, four draws", table("rand() + rand(7) + uniform(0, n) + randint(1, 99)"), RETRIES),
    ("`table`, wide whole draw", table("min(rand(1000000 * n), 5e8) / 1000"), RETRIES),
    ("`table`, curved draw", table("sqrt(n) * 2**rand()"), RETRIES),
    ("`table`, curve of two draws", table("min(60, log(n + 1) * uniform(0, rand()))"), RETRIES),
    ("`table`, curve that changes shape", table("2**(rand() * log(n + 1))"), RETRIES),
    ("`table`, peak that moves", table("u = rand(); 1 + u * (1 - u * n / (n + 1))"), RETRIES),
    ("`table`, remainder", table("(rand() * 1e6) % 7 + 100"), RETRIES),
    ("`table`, `prev`", table("min(30, uniform(1, 3 * max(prev, 1)))"), RETRIES),
    ("`chart`, PNG", f"chart {FULL} --retries {{}} -o chart.png", RETRIES),
    ("`chart`, SVG", f"chart {FULL} --retries {{}} -o chart.svg", RETRIES),
    ("`run`", f"run {FULL} --retries {{}}", RETRIES),
    ("`outage` (seconds)", f"outage {FULL} --retries unlimited --length {{}}",
     (200, 90_000, 900_000)),
    ("`solve` for retries (seconds)", f"solve {FULL} --for retries --outlast {{}}",
     (200, 90_000, 900_000)),
    ("`solve` for a parameter (retries)",
     "solve --formula 'uniform(0, x)' --retries {} --for x --outlast 1d", (25, 1_000, 10_000)),
    ("`load` (seconds)", f"load {FULL} --retries unlimited --clients 1000000 --length {{}}",
     (200, 90_000, 900_000)),
    ("`simulate`, capacity (clients)",
     f"simulate {FULL} --retries 12 --server capacity --capacity 50000 --length 30 --runs 2"
     " --clients {}", (1_000, 100_000, 1_000_000)),
    ("`check` (linked policies)", "check --file {}.retryscope", (1, 8, 64)),
    ("`report` (policies)", "report --file {}.retryscope -o report.html", (1, 4, 8)),
    ("Config file (kB)", "table --file {}.json", (1, 1_000, 10_000)),
]


def write_linked(program: str, folder: Path, count: int) -> None:
    """A workspace with two goals that links to so many source files."""
    sources = folder / f"jobs{count}"
    sources.mkdir()
    for i in range(count):
        (sources / f"job{i}.rb").write_text(
            f"class Job{i}\n  include Sidekiq::Job\n  sidekiq_options retry: {14 + i % 9}\nend\n")
    subprocess.run([program, "save", "--file", sources.name, "--outlast", "1d", "--max-wait", "7d",
                    "-o", f"{count}.retryscope"], cwd=folder, check=True)


def write_config(folder: Path, kilobytes: int) -> None:
    """A state machine of about that size, with one policy."""
    states: dict[str, object] = {
        f"Step{i:07}": {"Type": "Pass", "Next": "Call"} for i in range(kilobytes * 20)
    }
    states["Call"] = {"Type": "Task", "Retry": [{"ErrorEquals": ["States.ALL"]}], "End": True}
    (folder / f"{kilobytes}.json").write_text(json.dumps({"StartAt": "Call", "States": states}))


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Milliseconds and megabytes."""
    start = time.perf_counter()
    result = subprocess.run(["/usr/bin/time", "--format=%M", *command], cwd=folder, check=True,
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    return 1000 * (time.perf_counter() - start), int(result.stderr.split()[-1]) / 1024


def main() -> None:
    program = str(Path(sys.argv[1]).resolve())
    print("| Command | Sizes | Small, ms | Large, ms | Largest, ms | Largest, MB |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for kilobytes in JOBS[-1][2]:
            write_config(folder, kilobytes)
        for count in (1, 4, 8, 64):
            write_linked(program, folder, count)
        for name, command, sizes in JOBS:
            results = [
                min(measure([program, *shlex.split(command.format(size))], folder) for _ in (1, 2))
                for size in sizes
            ]
            cells = [" / ".join(f"{size:,}" for size in sizes)]
            cells += [f"{ms:,.0f}" for ms, _ in results] + [f"{results[-1][1]:.0f}"]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
