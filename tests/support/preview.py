"""Makes a preview page, and drives it in Chromium."""

import json
import re
from pathlib import Path

import numpy as np
from PIL import Image

from support.browser import node
from support.tool import report, validate


def page_of(source, **options):
    validate(report("preview", source, "-o", "page.html", **options), "report")


def drive(*steps, address="", device="desktop"):
    Path("steps.json").write_text(json.dumps([["opened", "look"], *steps]))
    seen = node("tests/engines/drive-preview.mjs", f"page.html#{address}", "steps.json", device)
    assert [problem for problem in seen["problems"] if "CONTEXT_LOST" not in problem] == []
    assert {request.split("#")[0] for request in seen["requests"] if not request.startswith("data:")} == {
        Path("page.html").resolve().as_uri()
    }
    return seen


def canvas(step, name="real0"):
    return np.array(Image.open(f"{step}.{name}.png").convert("RGBA"))


def figure(text):
    return float(re.search(r"[\d.]+", text)[0])
