"""The options on a chat's players, for every command that weighs their grids."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from tilewise.cli import options as opt
from tilewise.cli.params import Option
from tilewise.lexicons.choices import Choices

if TYPE_CHECKING:
    from tilewise.crowd.survey import Survey


@dataclass(frozen=True)
class MemberOptions:
    group: opt.GroupName = None
    merge: opt.Merges = None
    date_order: opt.DayAndMonth = None


@dataclass(frozen=True)
class PeopleOptions(MemberOptions):
    player: Annotated[
        list[str] | None,
        Option(metavar="NAME=WORD", help="State a player's opener. Repeatable."),
    ] = None
    no_habits: Annotated[
        bool, Option("--no-habits", help="Don't learn from each author's earlier grids.")
    ] = False

    def survey(self, choices: Choices, method: str = "likelihood") -> "Survey":
        from tilewise.crowd import survey  # a hint without shares starts sooner without it

        merges, openers = self.merge or (), self.player or ()
        people = survey.People(self.group, merges, openers, not self.no_habits, self.date_order)
        return survey.Survey(choices, method, people)
