"""Turns a call into a command line, and the program's report into a result or an exception."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Union

PROGRAM = Path(__file__).with_name("impostor.exe" if os.name == "nt" else "impostor")

Report = dict[str, Any]
StrPath = Union[str, "os.PathLike[str]"]
# A sequence is a list as the command line spells it with commas: tile=(96, 192), or maps=["diffuse", "depth"].
Text = Union[str, float, Sequence[Union[str, float]]]
# A mapping is a job list, whose paths are relative to the working folder.
Sources = Union[StrPath, Iterable[StrPath], Mapping[str, Any]]


class Error(Exception):
    """A command failed. `report` is all that it reported, such as the jobs of a batch that did succeed."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)  # So that it can be pickled, as a process pool does.
        self.report = report
        self.exit: int = report["exit"]
        self.code: str = report["error"]["code"]
        self.file: str = report["error"]["file"]
        self.cause: str = report["error"]["message"]
        self.remedy: str = report["error"]["remedy"]

    def __str__(self) -> str:
        return f"{self.file or 'impostor'}: {self.cause}; {self.remedy} [{self.code}]"


def words_of(value: object) -> list[str]:
    if isinstance(value, (str, bytes, os.PathLike)):
        return [os.fsdecode(value)]
    if isinstance(value, Mapping):
        raise TypeError('only a whole job list may be a mapping, as in batch({"jobs": [...]})')
    if isinstance(value, Iterable):
        return [word for item in value for word in words_of(item)]
    return [str(value)]


def flags_of(keyword: str, value: object, repeats: bool) -> list[str]:
    flag = "--" + keyword.rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        return [f"{flag}={json.dumps(value)}"]
    texts = words_of(value) if repeats else [",".join(words_of(value))]
    # After "--name=", the program would take the next word for the value.
    return [word for text in texts for word in ([f"{flag}={text}"] if text else [flag, ""])]


def run(command: str, given: Mapping[str, object], inputs: str, repeating: str) -> Report:
    """`inputs` and `repeating` are names in `given`, with spaces between. Standard error stays the caller's."""
    line = [str(PROGRAM), command, "--json"]
    for keyword, value in given.items():
        if value is not None and keyword not in inputs.split():
            line += flags_of(keyword, value, keyword in repeating.split())
    line.append("--")
    piped = ""
    for value in (given[name] for name in inputs.split()):
        if isinstance(value, Mapping) and command != "inspect":
            # The report of `inspect(job_list=True)` holds a job list, among other keys.
            job_list = {key: value[key] for key in ("defaults", "jobs")} if value.get("command") == "inspect" else value
            piped = json.dumps(job_list, default=os.fspath)
            line.append("-")
        else:
            line += words_of(value)

    done = subprocess.run(line, input=piped.encode(), stdout=subprocess.PIPE, check=False)
    report: Report = json.loads(done.stdout) if done.stdout else report_of_kill(done.returncode)
    if not report["ok"]:
        raise Error(report)
    return report


def report_of_kill(status: int) -> Report:
    cause = f"the program ended with status {status} and no report"
    remedy = "see whether something stopped it, such as a limit on memory"
    return {"ok": False, "exit": status, "error": {"code": "internal", "file": "", "message": cause, "remedy": remedy}}
