"""The plots of docs/performance.md. Each lies on a dark sheet of its own, so it reads on a light page or a dark one."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet

from .results import Figure, Results
from .tables import CONTENDERS, PAGERS, STORMS, three_figures
from .targets import bullet, tick

# The game's own colours.
INK, RULE, BONE, MUTED, CYAN, AMBER, PEER = "#12132A", "#363B5E", "#F0EBE0", "#A3A7C4", "#3CF0FF", "#FF9F35", "#7A80B0"
STYLE: dict[str, Any] = {
    "svg.hashsalt": "hailfield", "font.size": 10, "text.color": BONE, "axes.labelcolor": MUTED,
    "xtick.color": MUTED, "ytick.color": BONE, "figure.facecolor": INK, "axes.facecolor": INK,
    "axes.titlelocation": "left", "axes.titlesize": 11, "axes.titleweight": "bold", "axes.axisbelow": True}


@dataclass
class Panel:
    title: str
    unit: str
    bars: list[tuple[str, Figure | None, str]]  # A name, its figure and its colour.


def draw_panel(axes: Axes, panel: Panel, longest: float) -> None:
    """A bar ends at the median, and its whisker runs from the least sample to the greatest."""
    for place, (_, figure, colour) in enumerate(panel.bars):
        if figure:
            axes.barh(place, figure.median, height=0.66, color=colour)
            axes.plot([min(figure.samples), max(figure.samples)], [place, place], color=BONE, linewidth=1)
            axes.annotate(three_figures(figure.median), (max(figure.samples), place), xytext=(5, 0),
                          textcoords="offset points", va="center", color=BONE if colour == PEER else colour)
    axes.set_yticks(range(len(panel.bars)), [name for name, _, _ in panel.bars])
    axes.set(title=panel.title, xlabel=panel.unit, xlim=(0, longest * 1.2), ylim=(len(panel.bars) - 0.4, -0.6))
    axes.xaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
    axes.grid(axis="x", color=RULE, linewidth=0.6)
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)


def draw_sheet(panels: list[Panel]) -> str | None:
    """The SVG, unless a panel has nothing to show."""
    longest = [max((max(figure.samples) for _, figure, _ in panel.bars if figure), default=0) for panel in panels]
    if not all(longest):
        return None
    has_inter = any(font.name == "Inter" for font in font_manager.fontManager.ttflist)
    with matplotlib.rc_context({**STYLE, "font.family": "Inter" if has_inter else "sans-serif"}):
        sheet = Sheet(figsize=(9, 1.1 + 0.3 * len(panels[0].bars)), layout="constrained")
        sheet.get_layout_engine().set(w_pad=0.14, h_pad=0.12)
        for axes, panel, own in zip(sheet.subplots(1, len(panels), sharey=True), panels, longest):
            draw_panel(axes, panel, own)
        svg = io.StringIO()
        sheet.savefig(svg, format="svg", metadata={"Date": None})
    return svg.getvalue()


def bullet_panels(results: Results) -> Iterator[Panel]:
    colours = {"pool": CYAN, "pool_scalar": CYAN, "pooling_off": AMBER}
    for title, suffix in (("1M bullets that sleep, as in the game", ""), ("1M, all tested in every tick", "_awake")):
        yield Panel(title, "ns a bullet a tick",
                    [(name.replace("`", ""), results.figure(*bullet(key + ("" if key == "memcpy" else suffix), "1M")),
                      colours.get(key, PEER)) for key, name in CONTENDERS.items()])


def tick_panels(results: Results) -> Iterator[Panel]:
    for count, case in STORMS.items():
        yield Panel(f"A tick of {count} bullets", "ms",
                    [("pooling on", results.figure(*tick(f"{case}/pooled")), CYAN),
                     ("pooling off", results.figure(*tick(f"{case}/plain")), AMBER)])


def streaming_panels(results: Results) -> Iterator[Panel]:
    for title, counter in (("Main thread, median", "p50_ms"), ("Main thread, p99", "p99_ms"),
                           ("Request to visible", "latency_p50_ms")):
        yield Panel(title, "ms", [(name, results.figure(f"stream/{pager}/llvmpipe", counter),
                                   CYAN if pager == "hailfield" else PEER) for pager, name in PAGERS.items()])


def draw_plots(results: Results) -> dict[str, str]:
    """SVG by file name, for those whose figures the run has."""
    sheets = {"bench_bullets.svg": draw_sheet(list(bullet_panels(results))),
              "bench_tick.svg": draw_sheet(list(tick_panels(results))),
              "bench_streaming.svg": draw_sheet(list(streaming_panels(results)))}
    return {name: svg for name, svg in sheets.items() if svg}
