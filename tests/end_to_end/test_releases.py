"""The two promises, held against the release itself."""

import json
import secrets

import pytest
from websockets.sync.client import connect

from tests.support.home import Adult
from tests.support.patience import PATIENCE, Patience
from tests.support.processes import story
from tests.support.releases import FIRST, SECOND, includes
from tests.support.rig import WAR_DEAL, Rig

# Two rounds, with a mistake, every hint and a war.
SCRIPT = "\nRobo\nhint\nhint\nAda\n\nwar\n\nRobo\n"
RULES = "--pickup", "in-order", "--rounds", 2
# Sentences may be reworded, and these lists grow.
MAY_CHANGE = "text", "adult", "explanation", "version", "address", "url", "games", "presets", "can"


def serving(machine, name, *flags):
    deal = machine.write("deal.txt", WAR_DEAL)
    return machine.server("--deal", deal, "--data-dir", machine.folder / name, *RULES, *flags)


def test_either_client_on_either_server_prints_what_the_release_printed(machine, released):
    def lines(client, server):
        return client.json_lines(
            "war_client", server.address, "--name", "Ada", "--bots", 1, "--table", "den", input=SCRIPT
        )

    then, now = serving(released, "then"), serving(machine, "now")
    promised = lines(released, then)
    assert (promised[-1]["type"], promised[-1]["wars"]) == ("result", 1)
    for client, server in (released, now), (machine, then), (machine, now):
        assert includes(lines(client, server), promised, MAY_CHANGE)


def conversation(server, game, answers):
    """Every message that a version 1 client is sent, from hello to the result."""
    heard, answers = [], iter(answers)
    with connect(f"ws://{server.address}/", subprotocols=["war.v1.json"], proxy=None) as socket:

        def send(kind, **fields):
            socket.send(json.dumps({"type": kind, **fields}))

        send("hello", key=secrets.token_hex(16))
        send("join", names=["Ada"], bots=1, table="den", options={"game": game})
        patience = Patience()
        while not heard or heard[-1]["type"] != "result":
            patience.check()
            for message in json.loads(socket.recv(PATIENCE)):
                heard.append(message)
                if message["type"] == "turn" and message["phase"] == "flip":
                    send("flip", seat=0, step=message["step"])
                elif message["type"] == "question":
                    send("answer", seat=0, step=message["step"], text=next(answers))
    return heard


@pytest.mark.parametrize(
    ("game", "answers"),
    [("classic", "x Robo Robo Robo Ada war Robo"), ("addition", "1 1 1 12 Robo Robo Robo Ada 5 war 18 Robo")],
)
def test_messages_are_still_sent_the_same(machine, released, game, answers):
    then, now = (
        conversation(serving(each, name), game, answers.split())
        for each, name in ((released, "then"), (machine, "now"))
    )
    # A sum's hints are its way in now. They come in the rows that every release draws.
    for hint in then if game == "addition" else ():
        for part in ("counts", "rows") if hint["type"] == "hint" else ():
            hint.pop(part, None)
    assert includes(now, then, MAY_CHANGE)
    assert all(each.get("rows") or each["counts"] for each in now if each["type"] == "hint")
    assert set(then[0].get("can", [])) <= set(now[0]["can"])
    assert now[0]["games"] and all(
        any(includes(new, old) for old in then[0]["games"]) for new in now[0]["games"][:7]
    )


def test_a_released_class_resumes_at_its_open_question(machine, released):
    flags = "--class", machine.write("class.txt", "Ada\nBen\nCy")
    server = serving(released, "records", *flags)
    ada, ben = (released.client(server.address, "--name", name) for name in ("Ada", "Ben"))
    for pupil in ada, ben:
        for line in "", "Ada", "":
            pupil.say(line)
    for pupil in ada, ben:
        pupil.until("reveal", round=2)
        pupil.until("prompt", for_="winner")
    before = released.run(
        "war_server", "report", "--format", "json", "--data-dir", machine.folder / "records"
    )
    server.upgrade(machine)
    after = machine.run("war_server", "report", "--format", "json", "--data-dir", machine.folder / "records")
    assert (
        includes(json.loads(after.stdout), json.loads(before.stdout), ["play_next", "verdict", "advice"])
        and "Ben" in after.stdout
    )
    for pupil in ada, ben:
        pupil.until("seated")
        for line in "war", "", "Ben":
            pupil.say(line)
    assert ada.until("result")["cards"] == {"Ada": 4, "Ben": 12}
    assert story(
        machine.json_lines("war_server", "replay", 1, "--data-dir", machine.folder / "records")
    ) == story(ada.seen)


def test_a_seat_that_the_released_client_kept_is_taken_back_on_todays(machine, released):
    server = serving(released, "records")
    seat = server.address, "--name", "Ada", "--bots", 1
    (ada := released.client(*seat)).say()
    question = ada.until("prompt", for_="winner")
    ada.close()
    server.upgrade(machine)
    assert includes(machine.client(*seat).until("prompt"), question)


@pytest.mark.parametrize("commit", [FIRST, SECOND])
def test_a_script_still_picks_a_name_as_the_list_spells_it(machine, release, commit):
    server = machine.server("--class", machine.write("class.csv", 'Name\n"Holt, Mira"\n"Vale, Tobin"'))
    assert (
        release(commit).client(server.address, "--name", "Holt, Mira").until("seated")["name"] == "Mira Holt"
    )


def test_a_released_terminal_keeps_its_children_and_so_does_todays(machine, release):
    server = serving(release(SECOND), "records")
    then = release(SECOND).terminal("war_client", server.address)
    then.expect("What is your name?")
    then.press("Mia", "enter")
    then.expect("Choose your animal")
    then.tap("owl", until="play on")
    then.tap("Mia", until="press space")
    then.press("q", "y")
    then.expect("play on")
    server.upgrade(machine)
    for terminal in then, machine.terminal("war_client", server.address):
        terminal.expect("Mia")
        terminal.tap("play on", until="press space")
        assert "🦉" in terminal.text


def test_a_released_lessons_swapped_sittings_are_migrated_and_can_be_swapped_back(machine, release):
    flags = "--class", machine.write("class.txt", "Ada\nBen")
    server = serving(release(SECOND), "records", *flags)
    ada, ben = (machine.client(server.address, "--name", name) for name in ("Ada", "Ben"))
    for pupil, lines in (ada, ["", "Ada"]), (ben, ["", "Ben", "Ada"]):
        for line in lines:
            pupil.say(line)
    ada.until("taken")
    server.close()
    folder = machine.folder / "records"
    key = (folder / "host.key").read_text().strip()
    rig = Rig(folder, classroom=True, class_name="class", host_key=key)
    teacher = Adult(rig, key)
    (as_ada,), (as_ben,) = teacher.sittings_of("Ada"), teacher.sittings_of("Ben")
    teacher.move(as_ada, "Ben")
    teacher.move(as_ben, "Ada")
    query = (
        "SELECT name, first_right FROM answers JOIN children ON children.id = child WHERE length(given) > 2"
    )
    assert dict(rig.store.db.execute(query)) == {"Ada": False, "Ben": True}
