"""Shuffles come from the system's random source, so no seed exists to guess or to leak."""

import os
from array import array
from random import SystemRandom

_WORD_BITS = 8 * array("I").itemsize


class BufferedSystemRandom(SystemRandom):
    """Reads ahead, since one system call for each card of each pot is a noticeable share of a round."""

    def __init__(self) -> None:
        super().__init__()
        self._words = array("I")

    def getrandbits(self, k: int, /) -> int:
        if k > _WORD_BITS:
            return super().getrandbits(k)
        if not self._words:
            self._words.frombytes(os.urandom(4096))
        return self._words.pop() >> (_WORD_BITS - k)
