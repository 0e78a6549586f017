"""A host that sleeps or is frozen."""

import pytest

from tests.support.live import live
from tests.support.rig import WAR_DEAL


@pytest.mark.parametrize("clock_runs_on", [True, False])
async def test_a_gap_between_ticks_is_neither_play_nor_thought(tmp_path, clock_runs_on):
    async with live(tmp_path, WAR_DEAL) as server:
        ada = await server.sit("Ada", ask="winner", bots=1, options={"minutes": 1})
        await ada.until("turn")
        await ada.flip()
        await ada.until("question")
        await server.pass_time(2)
        server.slept = 0 if clock_runs_on else 3600
        await server.freeze(3600 if clock_runs_on else 0.1)
        assert (await ada.until("clock"))["left"] == 58
        await ada.send("answer", seat=0, step=ada.step, text="Ada", seconds=3602)
        assert (await ada.until("turn", "result"))["type"] == "turn"
        assert server.store.db.execute("SELECT first_right, seconds FROM answers").fetchall() == [(1, None)]
