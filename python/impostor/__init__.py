"""Bakes impostor atlases, by running the `impostor` program that was installed with this module.

    report = impostor.bake("oak.glb", "out/oak.json", grid=8, double_sided=True)

Each function returns its command's `--json` report, or raises `Error`.
"""

from impostor._commands import bake, batch, check, doctor, export, inspect, level, pack, preview, render
from impostor._run import PROGRAM, Error, Report

__all__ = [
    "PROGRAM",
    "Error",
    "Report",
    "bake",
    "batch",
    "check",
    "doctor",
    "export",
    "inspect",
    "level",
    "pack",
    "preview",
    "render",
]
