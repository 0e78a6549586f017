import ast
from pathlib import Path


def test_no_loop_can_wait_for_ever():
    for file in Path(__file__).parent.rglob("*.py"):
        for loop in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(loop, ast.While):
                assert "patience.check(" in ast.unparse(loop.body[0]), f"{file}:{loop.lineno}"
