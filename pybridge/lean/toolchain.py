"""Finding the pinned version of Lean, or installing it from conda-forge."""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pybridge.cache import cache_folder
from pybridge.errors import InnovationError
from pybridge.lean.sources import SOURCES

TOOLCHAIN = (SOURCES / "lean-toolchain").read_text("utf-8").strip()
LEAN_VERSION = TOOLCHAIN.rpartition(":v")[2]

_INSTALLED = "installation-complete"
_DISK_BYTES = 4_500_000_000


@dataclass(frozen=True)
class Toolchain:
    prefix: Path

    def program(self, name: str) -> Path:
        return self.prefix / "bin" / name

    def environment(self) -> dict[str, str]:
        """The caller's environment, less what would point Lean at another installation or project."""
        foreign = {"LEAN", "LEAN_PATH", "LEAN_SRC_PATH", "LAKE", "LAKE_HOME"}
        kept = {name: value for name, value in os.environ.items() if name not in foreign}
        path = os.pathsep.join([str(self.prefix / "bin"), os.environ.get("PATH", os.defpath)])
        return kept | {"PATH": path, "LEAN_SYSROOT": str(self.prefix)}


def toolchain() -> Toolchain:
    """The user's own Lean if it is the pinned version; else one in the cache, installed on first use."""
    if sys.platform == "win32":
        raise InnovationError(
            "this needs Lean, which the workbench cannot run on Windows itself. "
            "Install the workbench inside WSL (`wsl --install`), and run it there."
        )
    for prefix in _own_prefixes():
        if _is_pinned_version(prefix):
            return Toolchain(prefix)
    prefix = cache_folder() / f"lean-{LEAN_VERSION}"
    if not (prefix / _INSTALLED).exists():
        _install_once(prefix)
    return Toolchain(prefix)


def _own_prefixes() -> Iterator[Path]:
    for folder in os.get_exec_path():
        if lake := shutil.which("lake", path=folder):
            yield Path(lake).resolve().parent.parent
    # elan's `lake` is a proxy, which would download a missing toolchain unannounced.
    elan = Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan")
    yield (elan / "toolchains" / TOOLCHAIN.replace("/", "--").replace(":", "---")).resolve()


def _is_pinned_version(prefix: Path) -> bool:
    header = prefix / "include/lean/version.h"
    return header.is_file() and f'LEAN_VERSION_STRING "{LEAN_VERSION}"' in header.read_text("utf-8")


def _install_once(prefix: Path) -> None:
    """The marker is written last, so an interrupted installation is never used, and is started afresh."""
    from filelock import FileLock

    print(
        f"Lean {LEAN_VERSION} was not found. Installing it from conda-forge into {prefix} "
        "(once; 0.8 GB to download, 3.7 GB on disk).",
        file=sys.stderr,
        flush=True,
    )
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if (prefix / _INSTALLED).exists():
                return
            shutil.rmtree(prefix, ignore_errors=True)
            if shutil.disk_usage(prefix.parent).free < _DISK_BYTES:
                raise OSError(f"less than {_DISK_BYTES / 1e9} GB is free there")
            downloads = prefix.with_name(f"{prefix.name}-downloads")
            _download(prefix, downloads)
            (prefix / _INSTALLED).touch()
            shutil.rmtree(downloads, ignore_errors=True)
    # rattler's errors share no narrower base class.
    except Exception as error:
        raise InnovationError(
            f"could not install Lean {LEAN_VERSION} into {prefix}: {error}\n"
            f"Try again, set INNOVATION_CACHE to another folder, or run `elan toolchain install {TOOLCHAIN}`."
        ) from error


def _download(prefix: Path, downloads: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [f"lean4=={LEAN_VERSION}"], virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=downloads)

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        asyncio.run(install())
    else:
        # A notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, install()).result()
