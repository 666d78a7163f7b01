"""Runs our timer and the peers, each in a process of its own, and prints the ratios."""

import json
import multiprocessing
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

TARGET = Path(__file__).resolve().parents[2] / "target"
THREAD_SETTINGS = ("RAYON_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS")


@dataclass
class Run:
    seconds: float
    result: Any = None
    megabytes: float = 0.0


def timed(call: Callable[[], Any]) -> Run:
    """The best of up to three runs that start within two seconds, as in timer.rs."""
    first_start, times = time.perf_counter(), []
    while True:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
        if len(times) == 3 or time.perf_counter() - first_start >= 2:
            return Run(min(times), result)


def timer(threads: int, job: dict[str, Any]) -> tuple[dict[str, Any], Any]:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "result.npy"
        figures = subprocess.run(
            [TARGET / "release/examples/peer-timer", output],
            input=json.dumps(job).encode(),
            env=os.environ | {"RAYON_NUM_THREADS": str(threads)},
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
        return json.loads(figures), np.load(output) if output.exists() else None


def ours(threads: int, task: str, **fields: Any) -> Run:
    figures, result = timer(threads, {task: fields})
    return Run(figures["seconds"], result, figures["megabytes"])


def tara(*arguments: Any) -> None:
    subprocess.run([TARGET / "release/tara", *map(str, arguments), "--quiet"], check=True)


def _quietly(function: Callable[..., Run], *arguments: Any) -> Run:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    run = function(*arguments)
    run.megabytes = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return run


def peer(threads: int, function: Callable[..., Run], *arguments: Any) -> Run:
    os.environ.update(dict.fromkeys(THREAD_SETTINGS, str(threads)))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_quietly, function, *arguments).result()


def report(case: str, name: str, theirs: Run, mine: Run, note: str = "") -> None:
    ratio = theirs.seconds / mine.seconds
    print(
        f"{case:<44} {name:<14} {theirs.seconds:8.3f} s   ours {mine.seconds:7.3f} s {ratio:7.1f}x   {note}", flush=True
    )


def require_equal(case: str, theirs: Any, mine: Any) -> None:
    if not np.array_equal(theirs, mine):
        raise SystemExit(f"{case}: the results differ")
