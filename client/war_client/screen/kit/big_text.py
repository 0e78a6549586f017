"""Numerals three rows high, drawn with half blocks."""

from war_client.screen.kit.canvas import Canvas

HEIGHT = 3

_PIXELS = {
    "0": "###/#.#/#.#/#.#/###",
    "1": ".#/##/.#/.#/.#",
    "2": "###/..#/###/#../###",
    "3": "###/..#/###/..#/###",
    "4": "#.#/#.#/###/..#/..#",
    "5": "###/#../###/..#/###",
    "6": "###/#../###/#.#/###",
    "7": "###/..#/..#/..#/..#",
    "8": "###/#.#/###/#.#/###",
    "9": "###/#.#/###/..#/###",
    "-": "../../##/../..",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def _glyph(pixels: str) -> list[str]:
    rows = pixels.split("/")
    rows.append("." * len(rows[0]))
    return ["".join(_BLOCKS[a + b] for a, b in zip(*rows[y : y + 2], strict=True)) for y in (0, 2, 4)]


_GLYPHS = {char: _glyph(pixels) for char, pixels in _PIXELS.items()}


def draw_big(canvas: Canvas, centre: int, y: int, text: str, style: str) -> None:
    if canvas.ascii_only:
        canvas.text(centre - len(text) // 2, y + 1, text, f"{style} bold")
        return
    for row in range(HEIGHT):
        line = " ".join(_GLYPHS[char][row] for char in text)
        canvas.text(centre - len(line) // 2, y + row, line, style)
