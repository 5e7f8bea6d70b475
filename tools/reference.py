"""The reference pages that derive from the code: commands, routes and JSON."""

import inspect
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import typer
from typer.core import TyperOption

from tilewise.cli.typers import app_for
from tilewise.operations.openapi import Route, Schema, reply_of, resolved, routes_of, schemas
from tilewise.operations.operation import Operation
from tilewise.operations.replies import PRINTED, ErrorJson

_NOTICE = "<!-- Written by `make generated`. Edit the code, and not this page. -->"
_BAR = r"\|"
_PLAIN = {"string": "text", "boolean": "true or false"}
_LIMITS = {
    "minimum": "from {:,}",
    "exclusiveMinimum": "over {:,}",
    "maximum": "up to {:,}",
    "minItems": "at least {:,}",
    "maxItems": "at most {:,}",
    "maxLength": "at most {:,} characters",
    "pattern": "matching `{}`",
}


def commands() -> str:
    """Every command, with its arguments and options."""
    root = typer.main.get_command(app_for("--help"))
    listed = dict(_commands_under(root))
    index = [(f"[`{name}`](#{_anchor(name)})", _summary(each)) for name, each in listed.items()]
    return _page(
        "Commands",
        "Every command has `--help`. [JSON](json.md) has what `--json` prints, and "
        "[Formats and limits](../programmers/formats.md#output) the exit statuses.",
        _table(("Before any command", "Meaning"), map(_parameter, root.params)),
        _table(("Command", "Does"), index),
        *(_command(name, each) for name, each in listed.items()),
    )


def _commands_under(group: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, command in getattr(group, "commands", {}).items():
        yield prefix + name, command
        yield from _commands_under(command, f"{prefix}{name} ")


def _summary(command: Any) -> str:
    return str(command.help or "").partition("\n\n")[0]


def _command(name: str, command: Any) -> str:
    shown = [param for param in command.params if not param.hidden]
    return _blocks(
        f"## {name}",
        inspect.cleandoc(command.help or ""),
        _table(("Argument or option", "Meaning"), map(_parameter, shown)),
    )


def _parameter(param: Any) -> tuple[str, str]:
    if not isinstance(param, TyperOption):
        return f"`{param.metavar}`", param.help or ""
    choices = param.display_type(None).strip("<>").split("|")
    is_number = "int" in choices[0] or "float" in choices[0]
    value = "" if param.is_flag else f" {param.metavar or ('N' if is_number else 'NAME')}"
    names = ", ".join(f"`{flag}{value}`" for flag in [*param.opts, *param.secondary_opts])
    one_of = f"One of: {', '.join(choices)}." if choices[1:] else ""
    is_told = param.show_default and not param.is_flag and param.default not in (None, (), [], "")
    return names, _words(param.help, one_of, f"Default: {param.default}." if is_told else "")


def api(operations: list[Operation]) -> str:
    """Every route, with the keys of its request."""
    routes = routes_of(operations)
    requests, components = schemas(route.operation.request for route in routes)
    replies, _ = schemas(reply_of(route.operation) for route in routes)
    nested = _reached([resolved(each, components) for each in requests], components)
    return _page(
        "Routes",
        "All are under `/api/`. [The API](../programmers/api.md) has the headers, events and "
        "errors. A key in braces is part of the path. The others are a JSON body, or the query "
        "with GET, DELETE or a file.",
        *(
            _route(route, resolved(request, components), reply)
            for route, request, reply in zip(routes, requests, replies, strict=True)
        ),
        *(_part(name, components[name]) for name in nested),
    )


def _route(route: Route, request: Schema, reply: Schema) -> str:
    gives = "Events" if route.operation.is_stream else "Reply"
    return _blocks(
        f"## `{route.method} {route.path}`",
        inspect.getdoc(route.operation.function) or "",
        _words("The body is a file." * route.takes_file, f"{gives}: {_type(reply, 'json.md')}."),
        _request(request),
    )


def _part(name: str, schema: Schema) -> str:
    """A type that requests use: an object, or a choice of texts."""
    return _blocks(f"## {name}", _request(schema) if "properties" in schema else _type(schema))


def _request(request: Schema) -> str:
    rows = [
        (f"`{key}`", _type(schema), _default(schema, key in request["required"]), _says(schema))
        for key, schema in request["properties"].items()
        if key != "file"
    ]
    return _table(("Key", "Type", "Default", "Meaning"), rows)


def _default(schema: Schema, is_required: bool) -> str:
    if is_required:
        return "Required"
    return "" if schema.get("default") in (None, [], "") else f"`{json.dumps(schema['default'])}`"


def replies(operations: list[Operation]) -> str:
    """Every reply's keys, and which command prints which."""
    printed = dict(sorted(PRINTED.items()))
    kinds = [reply_of(route.operation) for route in routes_of(operations)]
    own, components = schemas([*printed.values(), ErrorJson, *kinds])
    index = [(f"`{name}`", _type(schema)) for name, schema in zip(printed, own, strict=False)]
    return _page(
        "JSON",
        "What the commands print with `--json`, and the [routes](api.md) reply. "
        "A failure gives an [Error](#error). A key with `?` may be absent.",
        _table(("Command", "Prints"), index),
        *(_reply(name, schema) for name, schema in sorted(components.items())),
    )


def _reply(name: str, schema: Schema) -> str:
    rows = [
        (f"`{key}`{'?' * (key not in schema['required'])}", _type(value), _says(value))
        for key, value in schema.get("properties", {}).items()
    ]
    keys = _table(("Key", "Type", "Meaning"), rows) if "properties" in schema else _type(schema)
    return _blocks(f"## {name}", inspect.cleandoc(schema.get("description", "")), keys)


def _reached(tops: list[Schema], components: dict[str, Schema]) -> list[str]:
    """The names of the types that these schemas refer to."""
    text = json.dumps(tops)
    return [name for name in sorted(components) if f'/{name}"' in text]


def _type(schema: Schema, page: str = "") -> str:
    """In words, with its limits. A named type is a link into `page`."""
    limits = [text.format(schema[key]) for key, text in _LIMITS.items() if key in schema]
    if not limits or "prefixItems" in schema:
        return _bare_type(schema, page)
    if "items" in schema:
        return f"list ({', '.join(limits)}) of {_type(schema['items'], page)}"
    return f"{_bare_type(schema, page)} ({', '.join(limits)})"


def _bare_type(schema: Schema, page: str) -> str:
    match schema:
        case {"$ref": place}:
            name = place.rpartition("/")[2]
            return f"[{name}]({page}#{_anchor(name)})"
        case {"anyOf": options}:
            return " or ".join(_type(each, page) for each in options)
        case {"enum": values}:
            return ", ".join(f"`{value}`" for value in values)
        case {"prefixItems": items}:
            return " with ".join(_type(each, page) for each in items)
        case {"items": item}:
            return f"list of {_type(item, page)}"
        case {"additionalProperties": value} if value:
            return f"object of {_type(value, page)}"
        case {"format": name} | {"type": name}:
            return _PLAIN.get(name, name)
    return "any"


def _says(schema: Schema) -> str:
    return _words(*(each.get("description") for each in [schema, *schema.get("anyOf", [])]))


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing, if there are no rows."""
    lines = [_row(cells) for cells in rows]
    return "\n".join([_row(titles), "|---" * len(titles) + "|", *lines]) if lines else ""


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(_words(*cell.split()).replace('|', _BAR) for cell in cells)} |"


def _words(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def _blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _page(title: str, *parts: str) -> str:
    return _blocks(_NOTICE, f"# {title}", *parts) + "\n"
