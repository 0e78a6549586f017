"""What an answer costs in a class, beside one in open play: 600 children in Practice, at a child's pace.

Both servers run at once, so that a machine whose speed swings treats them alike.
"""

import time

from bench.trial import CLASS_SIZE, Figures, show, trial

_CLASSES, _THINKING_SECONDS, _RUN_SECONDS = 20, 4, 15


def side_by_side(runs: int, seconds: float = _RUN_SECONDS) -> Figures:
    load = (
        "--tables",
        _CLASSES * CLASS_SIZE // 2,
        "--game",
        "practice",
        "--ask",
        "winner",
        "--think",
        _THINKING_SECONDS,
    )
    figures = []
    with trial(*load, warm_up=1, classes=_CLASSES) as school, trial(*load, warm_up=8) as open_play:
        for _ in range(runs):
            school.read(), open_play.read()
            time.sleep(seconds)
            in_class, outside = school.read(), open_play.read()
            figures.append(
                {
                    "class_us": in_class["answer_us"],
                    "cpu_vs_open": in_class["answer_us"] / outside["answer_us"],
                    "class_bytes": in_class["answer_bytes"],
                    "bytes_vs_open": in_class["answer_bytes"] / outside["answer_bytes"],
                }
            )
    return show("an answer in a class", figures, *figures[0])
