"""The subcommands, and their help."""

import importlib
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from tilewise.cli.outputs import check_outputs
from tilewise.core.errors import TilewiseError

_COMMANDS = {
    "hint": "advice",
    "solve": "solve",
    "scan": "scan",
    "score": "advice",
    "play": "play",
    "autoplay": "play",
    "stats": "stats",
    "games": "record",
    "groups": "groups",
    "review": "review",
    "crowd": "crowd",
    "friends": "friends",
    "shares": "crowd",
    "history": "history",
    "lists": "lists",
    "optimize": "trees",
    "openings": "openings",
    "verify": "trees",
    "bench": "lab",
    "train": "lab",
    "table": "lab",
    "sql": "sql",
    "serve": "serve",
}
"""Each command's module, which has a function or a Typer app of that name."""

# A clue in the ascii notation may begin with a dash.
_TAKE_CLUES = ("hint", "solve", "optimize")


def dispatch(args: Sequence[str]) -> int:
    words = completed(args)
    try:
        return app_for(words[0])(words, prog_name="tilewise", standalone_mode=False) or 0
    except typer.TyperException as error:
        raise TilewiseError(error.format_message()) from None
    except typer.Abort:
        raise KeyboardInterrupt from None


def app_for(wanted: str) -> typer.Typer:
    """The app with only the wanted command, since to import them all slows every start.

    For any other word, such as `--help`, it has all the commands.
    """
    app = typer.Typer(cls=_Group, rich_markup_mode="markdown", pretty_exceptions_enable=False)
    app.callback()(_tilewise)
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        command = getattr(importlib.import_module(f"tilewise.cli.{_COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, cls=_Group)
            for subcommand in command.registered_commands:
                subcommand.cls = _Command
        else:
            settings = {"ignore_unknown_options": name in _TAKE_CLUES}
            app.command(cls=_Command, context_settings=settings)(command)
    return app


class _PlainHelp:
    """Help that shows values as users write them, and not Python's types."""

    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        for param in self.get_params(ctx):
            if not isinstance(param, TyperOption):
                param.display_type_rich = lambda ctx: None  # no setting hides an argument's type
            elif param.metavar is None:
                _describe(param, param.display_type(ctx).strip("<>").split("|"))
        super().format_help(ctx, formatter)  # type: ignore[misc]


class _Group(_PlainHelp, TyperGroup):
    """A command that has subcommands, such as `groups`."""


class _Command(_PlainHelp, TyperCommand):
    """A command whose usage line names each argument by its metavar alone."""

    def invoke(self, ctx: Any) -> Any:
        check_outputs(self.params, ctx.params)
        return super().invoke(ctx)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (param for param in self.params if isinstance(param, TyperArgument))
        return ["[OPTIONS]", *(argument.metavar or "" for argument in arguments)]


def _describe(option: TyperOption, choices: list[str]) -> None:
    option.metavar = "" if option.is_flag else "NAME" if choices[1:] else "N"
    option.min = option.max = None  # the error for a value out of range names the range
    if choices[1:]:
        option.help = f"{option.help} One of: {', '.join(choices)}."


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tilewise {version('tilewise')}")
        raise typer.Exit


def _tilewise(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A Wordle assistant, solver and benchmark. Try: `tilewise hint crane=01101`"""


def completed(args: Sequence[str]) -> list[str]:
    """The arguments with `bluesky` after a bare `--live`. Typer's options can't omit a value."""
    words = []
    for word, following in zip(args, [*args[1:], "-"], strict=False):
        words += [word, "bluesky"] if word == "--live" and following.startswith("-") else [word]
    return words or ["--help"]
