"""How long a test waits. It is only for failing: no test passes by being quick."""

import os
import time

PATIENCE = int(os.environ.get("WAR_TEST_PATIENCE", "30"))


class Patience:
    """Every `while` in the tests checks one, so that a fault ends in a failure and not in a hang."""

    def __init__(self, seconds=4 * PATIENCE):
        self._until = time.monotonic() + seconds

    def check(self, describe=lambda: "this loop went on too long"):
        assert time.monotonic() < self._until, describe()
