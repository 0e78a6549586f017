"""What a child may be asked now: the skills that are open to them, within any hold."""

from dataclasses import dataclass

from war_server.learning import tuning
from war_server.learning.facts import GRID, Fact
from war_server.learning.learner import Learner
from war_server.learning.skills import HOW_MANY, MORE_TO_5, PATH, SKILLS, Skill
from war_server.learning.topics import COMPARING, FIRST_NUMBERS, QUANTITY


def topic_and_skill(held_to: str | None) -> tuple[str | None, str | None]:
    """A hold is stored as one name, a topic's or a skill's. Return both, as the wire has them."""
    return (SKILLS[held_to].topic.name, held_to) if held_to in SKILLS else (held_to, None)


@dataclass(slots=True)
class Syllabus:
    learner: Learner
    # A topic's name or a skill's, if an adult or a flag keeps the child to one; and the tables to keep to.
    held_to: str | None = None
    focus: tuple[int, ...] = ()
    # An older client can only ask which of the cards on the table is greatest, and never how many.
    compares_only_cards: bool = False

    @property
    def is_held_to_a_topic(self) -> bool:
        return self.held_to is not None and self.held_to not in SKILLS

    def open_skills(self) -> list[Skill]:
        """Return those that the child is working on. A held topic's are all open at once."""
        if self.held_to in SKILLS:
            return [SKILLS[self.held_to]]
        if self.held_to:
            return [skill for skill in PATH if skill.topic.name == self.held_to and self.facts(skill)]
        ahead = [skill for skill in PATH if not self._is_behind(skill)]
        return [skill for skill in ahead if skill.after not in ahead or self._may_look_ahead_to(skill)]

    def finished_skills(self) -> list[Skill]:
        if self.held_to:
            return []
        return [skill for skill in PATH if self.learner.has_finished(skill) and self._can_be_asked(skill)]

    def facts(self, skill: Skill) -> list[Fact]:
        if self.held_to or skill is HOW_MANY:
            return list(filter(self.allows, skill.facts))
        return skill.facts

    def allows(self, fact: Fact) -> bool:
        if self.is_held_to_a_topic:
            is_in_focus = not self.focus or bool(fact.table_numbers.intersection(self.focus))
            return fact.key in GRID and fact.topic.name == self.held_to and is_in_focus
        if fact.topic is QUANTITY and fact.large > FIRST_NUMBERS:
            return self.learner.has_finished(HOW_MANY if self.held_to else MORE_TO_5)
        return True

    def is_ready_for(self, fact: Fact) -> bool:
        """Roots first. A held child cannot be asked the root, so there nothing waits for it."""
        root = fact.root
        return root is None or self.held_to is not None or self.learner.can_build_on(root)

    def _can_be_asked(self, skill: Skill) -> bool:
        return not (self.compares_only_cards and skill.topic is COMPARING)

    def _is_behind(self, skill: Skill) -> bool:
        if self.learner.has_finished(skill):
            return True
        return not self._can_be_asked(skill) and self.learner.is_ready_after(COMPARING.name)

    def _may_look_ahead_to(self, skill: Skill) -> bool:
        """Or a child who lacks 6 x 6 would not meet 7 x 8 for weeks."""
        before = skill.after
        return (
            before is not None
            and before.topic is skill.topic is not COMPARING
            and self.learner.skills[before.name].days >= tuning.DAYS_BEFORE_LOOKING_AHEAD
            and all(each.key in self.learner.facts for each in before.facts)
        )
