"""Figures, their targets, and the table that shows them."""

import os
import platform
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
from rich import box
from rich.console import Console
from rich.table import Column, Table


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    decimals: int = 0
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self):
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return too_low or too_high

    def cells(self):
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = ", ".join(f"{word} {bound:,g}" for word, bound in bounds.items() if bound is not None)
        verdict = "MISSED" if self.missed else "met"
        return self.name, f"{self.value:,.{self.decimals}f}", self.unit, target, verdict if target else ""


def progress(line):
    print(line, file=sys.stderr, flush=True)


def print_report(figures, options):
    table = Table("figure", Column("value", justify="right"), "unit", "target", "result", box=box.MARKDOWN)
    for figure in figures:
        table.add_row(*figure.cells())
    Console(width=120, markup=False).print(table)
    print(f"Medians of {options.rounds} rounds; each load lasts {options.seconds} s.")
    print(describe_machine())


def describe_machine():
    memory_gib = psutil.virtual_memory().total / 2**30
    return (
        f"Machine: {os.cpu_count()} cores of {processor_name()}, {memory_gib:.0f} GiB, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}. "
        "The load and the servers share it."
    )


def processor_name():
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or "an unnamed processor")
