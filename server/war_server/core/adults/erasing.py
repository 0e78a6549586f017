"""Taking children out of all that is in memory. Storage then erases them from the disk, step by step."""

from war_server.core.adults.corrections import Corrections
from war_server.core.changes import Erased
from war_server.core.organisers.organiser import Floor
from war_server.core.state import Child
from war_server.core.traces import Traces


def erase_children(floor: Floor, corrections: Corrections, children: list[Child]) -> None:
    """The caller has sent their devices back to the first screen."""
    world, ids = floor.world, {child.id for child in children}
    if children:
        floor.wipe(Traces(children))
    corrections.settle_those_of(ids)
    for child in children:
        floor.children.take_out(child)
    world.sittings.forget(ids)
    world.write(Erased(sorted(ids)))
