"""A prepared deal for each corner of the rules, with the result worked out from docs/rules.md."""

# flags, piles, then: ended, winners, rounds, wars, cards left
CORNERS = {
    "an ace is one": ("", "Al: 3D\nBo: AC", "captured", ["Al"], 1, 0, [2, 0]),
    "a high ace beats a king": ("--ace-high", "Al: KD\nBo: AC", "captured", ["Bo"], 1, 0, [0, 2]),
    "four cards fight a war": (
        "",
        "Al: 8H AC AD AH 2S\nBo: 8S KC KD KH 3S",
        "captured",
        ["Bo"],
        1,
        1,
        [0, 10],
    ),
    "three cannot": ("", "Al: 8H AC AD AH 2S\nBo: 8S KC KD KH", "captured", ["Al"], 1, 1, [9, 0]),
    "both run short": ("", "Al: 8H AC\nBo: 8S KC KD", "draw", [], 1, 1, [0, 0]),
    "a war ties again": (
        *("", "Al: 8H AC AC AC 4S AC AC AC 9S\nBo: 8S KC KC KC 4D KC KC KC 7S"),
        *("captured", ["Al"], 1, 2, [18, 0]),
    ),
    "a low tie is no war": ("", "Al: 2H\nBo: QD\nCy: 2S", "captured", ["Bo"], 1, 0, [0, 3, 0]),
    "a bystander's card stays in the pot": (
        *("--rounds 1", "Al: 2S 3S 4S\nBo: JH AC AC AC 9S\nCy: JD AC AC AC 5S"),
        *("rounds", ["Bo"], 1, 1, [2, 11, 0]),
    ),
    "the pot waits for the next round": (
        *("--rounds 2", "Al: 2S 9S 4S\nBo: JH AC\nCy: JD\nDi: 3D 5D 6D"),
        *("rounds", ["Al"], 2, 1, [8, 0, 0, 1]),
    ),
    "the last one left takes a waiting pot": (
        "",
        "Al: 2S\nBo: JH AC\nCy: JD",
        "captured",
        ["Al"],
        1,
        1,
        [4, 0, 0],
    ),
    "a position comes round again": ("", "Al: 6C 8H\nBo: 9S 7D", "repeats", [], 6, 0, [2, 2]),
    "a tie on cards is shared": (
        "--rounds 2",
        "Al: 9C 2C 3C\nBo: 4D 8D 5D",
        "rounds",
        ["Al", "Bo"],
        2,
        0,
        [3, 3],
    ),
    "a jack adds as ten": (
        *("--game addition", "Al: JS 4S AC AC AC 2C 2D\nBo: 10H 4H AD AD AD 2H 3H"),
        *("captured", ["Bo"], 1, 1, [0, 14]),
    ),
    "a two-card war needs five": (
        *("--game product", "Al: 2S 6S KC KC KC KC\nBo: KH AH AD AD AD AD AD"),
        *("captured", ["Bo"], 1, 1, [0, 13]),
    ),
    "a lone card scores its value": ("--game product", "Al: 7S\nBo: 2H 3H", "captured", ["Al"], 1, 0, [3, 0]),
    "a difference": ("--game difference", "Al: 9S 8S\nBo: AH 3H", "captured", ["Bo"], 1, 0, [0, 4]),
    "tens and ones": ("--game place-value", "Al: AS 7S\nBo: 6H 6D", "captured", ["Al"], 1, 0, [4, 0]),
    "two quarters tie three sixths": ("--game fraction", "Al: 2S 4S\nBo: 6H 3H", "draw", [], 1, 1, [0, 0]),
    "red is negative": ("--game integer", "Al: 9H 8S\nBo: 2S 2D", "captured", ["Bo"], 1, 0, [0, 4]),
}


def expected_result(corner):
    _, piles, ended, winners, rounds, wars, cards = CORNERS[corner]
    names = [line.split(":")[0] for line in piles.splitlines()]
    cards = dict(zip(names, cards, strict=True))
    return {
        "type": "result",
        "winners": winners,
        "ended": ended,
        "rounds": rounds,
        "wars": wars,
        "cards": cards,
    }
