"""How long war-server report takes over a school year of made-up answers, and over ten times that."""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from bench.speed import show
from war_server.adapters.storage.store import Store
from war_server.core.state import AnswerRecord, Changes, Child
from war_server.rules.games import GAMES
from war_server.rules.questions import Problem, ScoreProblem, WinnerProblem

_PUPILS, _YEAR_BEGAN, _YEAR_SECONDS = 30, 1_788_256_800, 40 * 7 * 86_400


def made_up_answer(at: float, rng: Random) -> AnswerRecord:
    game = GAMES[rng.choice(["classic", "addition", "product"])]
    hands = {seat: [rng.randint(1, 12) for _ in range(game.hand_size)] for seat in (0, 1)}
    scoring, right = game.hand_size == 2 and rng.random() < 0.5, rng.random() < 0.85
    problem: Problem = WinnerProblem(game.operation, ["a", "b"], hands)
    if scoring:
        problem = ScoreProblem(game.operation, hands[0])
    given = [str(rng.randint(1, 30)) for _ in range(2 - right)]
    child, cards = rng.randint(1, _PUPILS), [["5H"] * game.hand_size] * 2
    question = (child, 1, at, game.name, "score" if scoring else "winner", *problem.fact())
    return AnswerRecord._make([*question, cards, given, 1 - right, False, right, rng.uniform(1, 9)])


def fill(folder: Path, answers: int) -> None:
    rng, children = Random(1), [Child(number, f"Pupil {number}") for number in range(1, _PUPILS + 1)]
    with closing(Store(folder)) as store:
        for first in range(0, answers, 10_000):
            times = (_YEAR_BEGAN + _YEAR_SECONDS * n / answers for n in range(first, first + 10_000))
            store.save(Changes(answers=[made_up_answer(at, rng) for at in times], children=children))


def seconds_for(folder: str, form: str) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "war_server", "report", "--data-dir", folder, "--format", form]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    forms = "text", "csv", "json", "html"
    for size in 200_000, 2_000_000:
        with tempfile.TemporaryDirectory() as data_dir:
            fill(Path(data_dir), size)
            runs = [{form: seconds_for(data_dir, form) for form in forms} for _ in range(3)]
            show(f"report, {size:,} answers", runs, *forms)
