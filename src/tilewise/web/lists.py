"""The routes of kept word lists."""

from fastapi import APIRouter
from pydantic import Field

from tilewise.api import lists, schema
from tilewise.lexicons.wordlist import ListText
from tilewise.web.requests import Body, Name, Words
from tilewise.web.work import quick, slow

router = APIRouter(tags=["lists"])


class ListRequest(Body):
    name: Name
    answers: str | None = Field(default=None, description="The text of a word list's file.")
    guesses: str | None = Field(default=None, description="Likewise: other accepted words.")
    fold: Words | None = Field(default=None, examples=["accents", "es"])
    language: Words | None = Field(default=None, description="In place of `answers`.")
    length: int | None = Field(default=None, description="With `language`. Default: 5.")
    replace: bool = False
    yes: bool = Field(default=False, description="Replace it even if that strands own games.")


@router.get("/lists", name="lists")
@quick
def all_lists() -> schema.ListsAndOptions:
    """The kept lists, and the foldings and languages that a new one may have."""
    return lists.lists_and_options_json(lists.lists())


@router.post("/lists")
@slow
def add_list(asked: ListRequest) -> schema.Json:
    """Keep a list, whose name then serves as `words`. `notes` has what the user should know."""
    answers, guesses = _text("answers", asked.answers), _text("guesses", asked.guesses)
    options = asked.model_dump(exclude={"name", "answers", "guesses"})
    with lists.noting() as notes:
        kept = lists.add_list(asked.name, answers, guesses, **options)
    return {**lists.lists_json([kept]), "notes": notes}


@router.get("/lists/{name}", name="list")
@quick
def one_list(name: Name) -> schema.Json:
    """One list, with the `letters` that each typed character stands for, and its `tiles`."""
    (kept,) = lists.lists(name)
    return {**lists.lists_json([kept]), **lists.letters_json(kept)}


@router.delete("/lists/{name}")
@quick
def remove_list(name: Name, yes: bool = False) -> schema.Lists:
    """Remove a list, and give those that are left."""
    lists.remove_list(name, yes=yes)
    return lists.lists_json(lists.lists())


def _text(name: str, text: str | None) -> ListText | None:
    return None if text is None else ListText(name, text.encode(errors="replace").decode())
