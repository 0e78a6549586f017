"""The browser client's files, made quick to fetch on a classroom's wifi.

A page's forty modules would take seven round trips, so each page gets its own joined into one. Links carry a
digest of all the files: they can be kept for ever, and an upgrade changes every one.
"""

import posixpath
import re
from collections.abc import Iterator
from hashlib import blake2b
from importlib.resources import files
from importlib.resources.abc import Traversable

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_ENTRY_POINTS = "/main.js", "/teacher/main.js"
# The only two forms that can be joined. Any other is refused.
_IMPORT = re.compile(r'^import (\{\s*\w+(?:,\s*\w+)*,?\s*\}) from "(\..+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function|class) (\w+))", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(import|export)\b.*|\bimport\(.*", re.MULTILINE)
# Comments and indentation are a quarter of the bytes.
_FOR_READERS = re.compile(r"^ *//.*\n|^\s+|/\*([^*]|\*(?!/))*\*/", re.MULTILINE)


class WebFiles:
    def __init__(self) -> None:
        sources = dict(sorted(_read(files("war_web"), "")))
        self.digest = blake2b(repr(sources).encode(), digest_size=6).hexdigest()
        served = sources | {path: join_modules(path, sources) for path in _ENTRY_POINTS}
        served |= {
            path: _FOR_READERS.sub("", text) for path, text in sources.items() if path.endswith(".css")
        }
        for path in (path for path in sources if path.endswith(".html")):
            served[path] = re.sub(r'((?:src|href)="[^"]+)"', rf'\1?{self.digest}"', sources[path])
        self.by_path = {path: text.encode() for path, text in served.items()}


def _read(folder: Traversable, path: str) -> Iterator[tuple[str, str]]:
    for file in folder.iterdir():
        if file.is_dir():
            yield from _read(file, f"{path}/{file.name}")
        elif file.name.endswith(tuple(TYPES)):
            yield f"{path}/{file.name}", file.read_text(encoding="utf-8")


def join_modules(entry: str, sources: dict[str, str]) -> str:
    """Each module becomes a block that leaves its exports in `modules`, after those that it imports."""
    blocks: dict[str, str] = {}

    def include(path: str) -> str:
        def link(line: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), line[2]))
            return f"const {line[1]} = {include(target)};"

        slot = f'modules["{path}"]'
        if path not in blocks:
            code = _IMPORT.sub(link, _FOR_READERS.sub("", sources[path]))
            exports = ", ".join(name for _, name in _EXPORT.findall(code))
            code = _EXPORT.sub(r"\1", code)
            if other := _ANY_OTHER.search(code):
                raise ValueError(f"{path} cannot be joined to the other modules: {other[0]}")
            blocks[path] = f"{{\n{code}{slot} = {{ {exports} }};\n}}\n"
        return slot

    include(entry)
    return "const modules = {};\n" + "".join(blocks.values())
