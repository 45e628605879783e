"""The docs against the program."""

import re

from support.tool import ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *(ROOT / "docs").glob("*.md")]


def test_the_page_of_commands_is_fresh():
    assert (ROOT / "docs/commands.md").read_text() == run("--generate", "markdown").stdout, "run scripts/generate"


def test_every_diagnostic_is_documented_and_tested():
    codes = set(re.findall(r'Code k\w+\{"([a-z-]+)"', (ROOT / "src/base/codes.h").read_text()))
    assert set(re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs/diagnostics.md").read_text(), re.M)) == codes
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("*test*.*") if path.suffix in (".py", ".cpp"))
    assert [code for code in codes if f'"{code}"' not in tests and f"[{code}]" not in tests] == []


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    for page in PAGES:
        for link, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text()):
            headings = re.findall(r"^#+ (.*)", (page.parent / link if link else page).read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], page
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
