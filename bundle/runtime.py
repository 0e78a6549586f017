"""A Python for Windows or Linux, taken from conda-forge and cut down to what War needs.

A real Python, and not a frozen program, because War starts its worker and its client with `python -m`.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

VERSION = "3.12"
_UNUSED_MODULES = re.compile(
    r"_?test|_ctypes_test|_?xx|_tkinter|_msi|_wmi|_curses|readline|nis|ossaudiodev|_crypt"
)
_UNUSED_FOLDERS = (
    *("site-packages", "lib-dynload", "test", "idlelib", "tkinter", "turtledemo", "ensurepip", "lib2to3"),
    *("pydoc_data", "venv", "config-*", "__pycache__"),
)
# Part of Windows since version 10.
_OF_THE_SYSTEM = re.compile(r"api-ms-win-|ucrtbase", re.IGNORECASE)


@dataclass(frozen=True)
class Platform:
    """Paths are within a conda prefix."""

    name: str
    for_conda: str
    for_uv: str
    python: str
    standard_library: str
    native_modules: str
    # Where its shared libraries may be. The first is where the system looks for them.
    libraries: tuple[str, ...]
    # Needed by packages, though Python itself never loads them.
    also: tuple[str, ...] = ()


WINDOWS = Platform(
    "windows", "win-64", "x86_64-pc-windows-msvc", "python.exe", "Lib", "DLLs", (".", "Library/bin"),
    also=("python3.dll", "vcruntime140_1.dll"),
)  # fmt: skip
LINUX = Platform(
    "linux", "linux-64", "x86_64-manylinux_2_28", f"bin/python{VERSION}", f"lib/python{VERSION}",
    f"lib/python{VERSION}/lib-dynload", ("lib",), also=("lib/libgcc_s.so.1",),
)  # fmt: skip


def run(*command: object, **environment: str) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}No bundle was built, because this failed: {shlex.join(words)}")
    return done.stdout


def fetch(platform: Platform, prefix: Path) -> None:
    run(
        *("micromamba", "create", "--quiet", "--yes", "--prefix", prefix),
        *("--platform", platform.for_conda, "--channel", "conda-forge", f"python={VERSION}"),
    )


def copy_programs(platform: Platform, prefix: Path, runtime: Path) -> set[Path]:
    """Copy Python, its native modules and the libraries that those load. Returns what was taken."""
    modules = [
        each for each in (prefix / platform.native_modules).iterdir() if each.suffix in (".so", ".pyd")
    ]
    wanted = [prefix / name for name in (platform.python, *platform.also)]
    wanted += [module for module in modules if not _UNUSED_MODULES.match(module.name)]
    places = {file: runtime / file.relative_to(prefix) for file in wanted}
    for library in _libraries(wanted, [prefix / folder for folder in platform.libraries]):
        places[library] = runtime / platform.libraries[0] / library.name
    for file, place in places.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, place)  # It follows links, which a memory stick cannot hold.
    return set(places)


def _libraries(programs: Iterable[Path], folders: list[Path]) -> set[Path]:
    """Return all in these folders that the programs load, directly or not."""
    offered = {file.name.lower(): file for folder in reversed(folders) for file in folder.iterdir()}
    found: set[Path] = set()
    unread = list(programs)
    while unread:
        for name in re.findall(r"(?:DLL Name:|NEEDED)\s+(\S+)", run("objdump", "-p", unread.pop())):
            library = offered.get(name.lower())
            if library and library not in found and not _OF_THE_SYSTEM.match(name):
                found.add(library)
                unread.append(library)
    return found


def pack_standard_library(platform: Platform, prefix: Path, runtime: Path, python: Path) -> None:
    """Compiled and in one file, since Windows unpacks thousands of small ones very slowly."""
    library = prefix.with_name(f"{platform.name}-library")
    shutil.copytree(
        prefix / platform.standard_library, library, ignore=shutil.ignore_patterns(*_UNUSED_FOLDERS)
    )
    run(python, "-m", "compileall", "-qbj0", "-s", library, library)
    with ZipFile(runtime / "library.zip", "w") as packed:
        for file in sorted(library.rglob("*.pyc")):
            packed.write(file, file.relative_to(library))

    # With this file beside it, Python reads these folders and nothing from its surroundings.
    program = runtime / platform.python
    up = "../" * (len(Path(platform.python).parts) - 1)
    folders = [f"{up}{folder}\n" for folder in ("library.zip", platform.native_modules, "packages")]
    program.with_name(program.name.removesuffix(".exe") + "._pth").write_text("".join(folders))


def copy_licences(prefix: Path, taken: set[Path], licences: Path) -> None:
    """Of each conda package that any file was taken from."""
    names = {file.relative_to(prefix).as_posix() for file in taken}
    for record in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text("utf-8"))
        if not names.isdisjoint(package["files"]):
            target = licences / f"{package['name']}-{package['version']}"
            texts = Path(package["extracted_package_dir"], "info/licenses")
            if texts.exists():
                shutil.copytree(texts, target)
            target.mkdir(parents=True, exist_ok=True)
            (target / "ABOUT.txt").write_text(f"{package['name']}: {package['license']}\n", "utf-8")
