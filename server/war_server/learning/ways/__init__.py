"""The ways in: how a fact is worked out from one that is known, in words and in a picture.

Each topic has a file. A function that a skill names yields the ways to one fact, the best first. The last
needs no other fact, so there is always one that the child can take.
"""
