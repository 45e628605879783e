"""The docs against the program."""

import re

import pytest

from support.tool import ROOT, run

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def documented_options(command):
    section = (ROOT / "docs/commands.md").read_text().split(f"\n## {command}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| `([^`]+)` \| ([^|]*) \| ([^|]+) \|$", section.replace("\\|", "¦"), re.M)


@pytest.mark.parametrize("command", re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.M))
def test_the_option_tables_are_the_help(command):
    entries = re.findall(r"^  (-.*?)(?:  +|\n +)(.*?)(?: \[(.*)\])?$", run(command, "--help").stdout, re.M)
    assert entries and documented_options(command) == [
        (flags.replace("|", "¦"), default, text) for flags, text, default in entries
    ]


def test_every_diagnostic_is_documented_and_tested():
    codes = set(re.findall(r'Code k\w+\{"([a-z-]+)"', (ROOT / "src/base/codes.h").read_text()))
    assert set(re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs/diagnostics.md").read_text(), re.M)) == codes
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("*test*.*") if path.suffix in (".py", ".cpp"))
    assert [code for code in codes if f'"{code}"' not in tests and f"[{code}]" not in tests] == []


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []
