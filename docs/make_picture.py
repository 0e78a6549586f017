"""Draw docs/screen.png from the real client, playing a prepared deal in an 80x24 terminal.

Run with `make picture`. It needs the DejaVu Sans Mono font.
"""

import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 24, 12
# Drawn as rectangles, because a font leaves gaps between rows. Left, top, right, bottom.
BLOCKS = {"█": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "▌": (0, 0, 0.5, 1)}


def render(screen: pyte.Screen, ink: str = "#e4e4e4", paper: str = "#1c1c1c") -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, paper)
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            front, back = _colour(cell.fg, ink), _colour(cell.bg, paper)
            if cell.reverse:
                front, back = back, front
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            draw.rectangle(_part(x, y, BLOCKS["█"]), fill=back)
            if cell.data in BLOCKS:
                draw.rectangle(_part(x, y, BLOCKS[cell.data]), fill=front)
            else:
                draw.text((x, y), cell.data, font=fonts[cell.bold], fill=front)
    return image


def _part(x: int, y: int, block: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    left, top, right, bottom = block
    return (
        x + left * CELL_WIDTH,
        y + top * CELL_HEIGHT,
        x + right * CELL_WIDTH - 1,
        y + bottom * CELL_HEIGHT - 1,
    )


def _colour(name: str, default: str) -> str:
    if name == "default":
        return default
    return f"#{name}" if set(name) <= set("0123456789abcdef") else name.removeprefix("bright")


def main() -> None:
    from tests.support.processes import Machine

    with tempfile.TemporaryDirectory() as folder, Machine(Path(folder)) as machine:
        deal = machine.write("deal.txt", f"Ada: 7H {'2C ' * 25}\nRobo: 5S {'3D ' * 25}")
        server = machine.server("--deal", deal, "--minutes", "10")
        terminal = machine.terminal("war_client", server.address, "--name", "Ada", "--bots", "1")
        terminal.expect("press space")
        terminal.press(" ")
        terminal.expect("Which is greater?")
        terminal.press("h")
        terminal.expect("Count with me")
        terminal.press("left")
        terminal.expect("(5)")
        terminal.press("h")
        terminal.expect("Line them up")
        terminal.press("left")
        terminal.expect("this one")
        render(terminal.screen).save(Path(__file__).with_name("screen.png"), optimize=True)


if __name__ == "__main__":
    main()
