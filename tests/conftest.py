import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from pybridge.cli import main
from pybridge.lean import sources
from pybridge.lean.library import Library, library

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """Certificates go to a temporary folder, and `python -m pybridge` runs this checkout from anywhere."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INNOVATION_CERTIFICATES", str(tmp_path_factory.mktemp("certificates")))
        cache = tmp_path_factory.mktemp("cache")
        patch.setattr("pybridge.lean.store.cache_folder", lambda: cache)
        patch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that skips for want of a program.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # The outside data is not part of the repository, so no machine can be required to have it.
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and item.config.getoption("--no-skips") and "shared" not in report.longrepr[2]:
        report.outcome = "failed"
    return report


@pytest.fixture
def innovation():
    """Runs the command in this process; the result has `exit_code`, `stdout` and `stderr`."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def make_checkout(tmp_path_factory):
    """Makes a small clone of the library: some modules with their imports, already built."""

    def make(*modules):
        real, root = library(), tmp_path_factory.mktemp("checkout")
        names = sources.inputs(real.root, [*modules, "InnovationAudit.Export"])
        real.build(names)
        built = [
            file.relative_to(real.root)
            for name in names
            for folder in ("lib/lean", "ir")
            for file in (real.root / ".lake/build" / folder).glob(name.replace(".", "/") + ".*")
        ]
        for file in [*sources.CONFIGURATION, *map(sources.file_of, names), *built]:
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(real.root / file, root / file)
        (root / "Innovation.lean").write_text("")
        (root / "pybridge/catalogue").mkdir(parents=True)
        return Library(root)

    return make
