"""What a run measured, and its JSON."""

import json
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

VERSION = 1


class BenchError(Exception):
    """Ends the run with one line."""


@dataclass(frozen=True)
class Figure:
    """The samples of one quantity."""

    samples: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def spread(self) -> float | None:
        """Half of the range, over the median. One sample has none."""
        if len(self.samples) < 2 or self.median == 0:
            return None
        return (max(self.samples) - min(self.samples)) / 2 / self.median


@dataclass
class Results:
    machine: dict[str, str] = field(default_factory=dict)
    quick: bool = False
    seconds: dict[str, float] = field(default_factory=dict)  # That each part took.
    rows: dict[str, dict[str, list[float]]] = field(default_factory=dict)  # By row, then by counter.
    missing: dict[str, str] = field(default_factory=dict)  # Why a row has no figures.
    failures: list[str] = field(default_factory=list)  # Contenders that reached different results.

    def add(self, row: str, counters: dict[str, float]) -> None:
        for counter, value in counters.items():
            self.rows.setdefault(row, {}).setdefault(counter, []).append(value)

    def figure(self, row: str, counter: str) -> Figure | None:
        samples = self.rows.get(row, {}).get(counter)
        return Figure(samples) if samples else None

    def to_json(self, targets: list[dict[str, Any]]) -> str:
        return json.dumps({"version": VERSION, **asdict(self), "targets": targets}, indent=1) + "\n"

    @staticmethod
    def read(file: Path) -> "Results":
        try:
            stored = json.loads(file.read_bytes())
            if stored["version"] != VERSION:
                raise BenchError(f"{file}: its version is {stored['version']}, and this reads version {VERSION}")
            rows = {row: {counter: [float(sample) for sample in samples] for counter, samples in counters.items()}
                    for row, counters in stored["rows"].items()}
            return Results(dict(stored["machine"]), bool(stored["quick"]), dict(stored["seconds"]), rows,
                           dict(stored["missing"]), list(stored["failures"]))
        except (ValueError, KeyError, TypeError, AttributeError) as fault:
            raise BenchError(f"{file}: is not what --json writes ({type(fault).__name__}: {fault})") from fault


def write_whole(file: Path, text: str) -> None:
    """A reader sees the old file or the new, never a part."""
    if file.exists() and not file.is_file():  # Such as /dev/stdout.
        file.write_text(text, encoding="utf-8")
        return
    file = file.resolve()
    beside = file.with_name(file.name + ".part")
    beside.write_text(text, encoding="utf-8")
    beside.replace(file)
