"""The commands as a Typer app, which gives their help, their completion and a line's errors."""

import inspect
from collections.abc import Sequence
from functools import partial, wraps
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from tilewise.cli.commands import COMMANDS, command_named
from tilewise.cli.outputs import check_outputs
from tilewise.cli.params import Argument, Command, Subcommands, call, params_of
from tilewise.core.errors import TilewiseError

# A clue in the ascii notation may begin with a dash.
_TAKE_CLUES = ("hint", "solve", "optimize")


def dispatch(words: Sequence[str]) -> int:
    try:
        return app_for(words[0])(words, prog_name="tilewise", standalone_mode=False) or 0
    except typer.TyperException as error:
        raise TilewiseError(error.format_message()) from None
    except typer.Abort:
        raise KeyboardInterrupt from None


def app_for(wanted: str) -> typer.Typer:
    """The app with only the wanted command. For another word, such as `--help`, it has all."""
    app = typer.Typer(cls=_Group, rich_markup_mode="markdown", pretty_exceptions_enable=False)
    app.callback()(_tilewise)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        if isinstance(command := command_named(name), Subcommands):
            app.add_typer(_group(command), name=name, cls=_Group)
        else:
            settings = {"ignore_unknown_options": name in _TAKE_CLUES}
            app.command(cls=_Command, context_settings=settings)(_declared(command))
    return app


def _group(group: Subcommands) -> typer.Typer:
    app = typer.Typer(help=group.help or inspect.getdoc(group.usual))
    for name, command in group.commands.items():
        app.command(name, cls=_Command)(_declared(command))
    if group.usual:
        app.callback(invoke_without_command=True)(_declared(group.usual))
    return app


def _declared(command: Command) -> Command:
    """The command as Typer takes it."""
    params = list(params_of(command))

    @wraps(command)
    def flat(context: typer.Context, **values: Any) -> int:
        if not context.invoked_subcommand:
            return call(command, values)
        if any(values[param.name] is not param.default for param in params):
            raise TilewiseError(f"Give the options after `{context.invoked_subcommand}`.")
        return 0

    named = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
    shown = [named("context", annotation=typer.Context)]
    for name, kind, declared, default in params:
        make: Any = typer.Argument if isinstance(declared, Argument) else typer.Option
        annotation = Annotated[kind, make(*declared.flags, **declared.settings)]  # type: ignore[valid-type]
        shown.append(named(name, default=default, annotation=annotation))
    flat.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    flat.__annotations__ = {each.name: each.annotation for each in shown}
    return flat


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
