import os

import pytest

from support.stand import Stand
from support.tool import REFERENCE_MODELS, RENDERERS


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Every test starts in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
    for name in ("IMPOSTOR_JOBS", "IMPOSTOR_SIMD", "DISPLAY", "MAKEFLAGS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(params=RENDERERS)
def renderer(request):
    return request.param


@pytest.fixture(scope="session")
def pines(tmp_path_factory):
    return Stand({"pine": REFERENCE_MODELS["pine"]}, tmp_path_factory.mktemp("pines"))


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    models = {name: REFERENCE_MODELS[name] for name in ("pine", "broadleaf", "palm", "castle")}
    return Stand(models, tmp_path_factory.mktemp("mixed"))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    if report.skipped and os.environ.get("IMPOSTOR_TEST_ALL"):
        report.outcome = "failed"
        report.longrepr = f"skipped, which is a failure under --all: {report.longrepr}"
