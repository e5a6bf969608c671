"""The checks of streaming.py, which cook worlds of several gigabytes and fly them in real time."""

import json
import subprocess
import sys

from .results import BenchError, Results
from .rig import ROOT, Rig

ROW_PREFIX = "large/"


def large_worlds(rig: Rig, results: Results) -> None:
    file = rig.scratch / "large.json"
    words = [sys.executable, ROOT / "tests" / "bench" / "streaming.py", "--hailfield", rig.game, "--json", file]
    # Its status also tells of a missed target, so the report is what says that it ran.
    subprocess.run([*map(str, words), *(["--quick"] if rig.quick else [])], stdout=sys.stderr)
    if not file.exists():
        raise BenchError("tests/bench/streaming.py: did not run to its end")
    for figure in json.loads(file.read_text())["figures"]:
        results.add(ROW_PREFIX + figure.pop("name"),
                    {counter: float(value) for counter, value in figure.items() if value is not None})
