"""Every operation of the front doors, and the one home of their JSON.

An operation takes plain data, such as `Choices` and clues as typed. It gives a result that the
command line can draw, and beside it stands the function that turns that result into JSON.
Nothing here knows of a terminal or of HTTP.
"""

import importlib.util
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewise.api import advice as advice
    from tilewise.api import crowd as crowd
    from tilewise.api import groups as groups
    from tilewise.api import history as history
    from tilewise.api import lab as lab
    from tilewise.api import lists as lists
    from tilewise.api import open_games as open_games
    from tilewise.api import openings as openings
    from tilewise.api import players as players
    from tilewise.api import record as record
    from tilewise.api import reviews as reviews
    from tilewise.api import screenshots as screenshots
    from tilewise.api import shares as shares
    from tilewise.api import stats as stats
    from tilewise.api import trees as trees
else:

    def __getattr__(name: str) -> ModuleType:
        """A module, which is imported on its first use."""
        if name.startswith("_") or not importlib.util.find_spec(f"{__name__}.{name}"):
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
