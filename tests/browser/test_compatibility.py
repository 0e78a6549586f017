"""`make lint-web` runs this check on the client. Here it is shown to notice what breaks an old browser."""

import subprocess
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[2] / ".ci/web"


@pytest.mark.parametrize(
    ("name", "source", "found"),
    [
        (
            "new.js",
            "AbortSignal.timeout(1); [1].at(-1); structuredClone(1)",
            ["timeout", ".at()", "structured"],
        ),
        ("new.css", "a:has(b) { height: 1dvh; width: 1cqw; rotate: 5deg }", [":has", "dvh", "cqw", "rotate"]),
    ],
)
def test_what_is_too_new_is_named(tmp_path, need, give_up, name, source, found):
    if not (TOOLS / "node_modules").exists():
        give_up("the web tools are not installed: run make lint-web")
    (tmp_path / name).write_text(source)
    done = subprocess.run(
        [need("node"), TOOLS / "compat.js", tmp_path / name], capture_output=True, text=True
    )
    assert done.returncode == 1 and [word for word in found if word in done.stdout] == found
