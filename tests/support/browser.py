"""Runs a page's function in Chromium."""

import json
import subprocess
from pathlib import Path

from support.tool import ROOT


def node(script, *words):
    done = subprocess.run(["node", ROOT / script, *words], capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def in_browser(module, function, argument, three="three/module"):
    """See tests/browser/call.mjs."""
    Path("argument.json").write_text(json.dumps(argument, default=str))
    return node("tests/browser/call.mjs", ROOT / module, function, "argument.json", three)


def in_node(module, function, *arguments):
    """Calls an export of a module, with values that travel as JSON."""
    Path("arguments.json").write_text(json.dumps(arguments, default=str))
    return node("tests/browser/call-in-node.mjs", ROOT / module, function, "arguments.json")
