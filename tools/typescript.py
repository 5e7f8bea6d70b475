"""The operations as the pages know them: a table of routes, and types."""

import json

from tilewise.operations.openapi import Schema, reply_of, schemas
from tilewise.operations.operation import Operation
from tilewise.operations.replies import ErrorJson

_NOTICE = "// Written by `make generated`, from tilewise.operations.\n"
_PLAIN = {"integer": "number", "null": "null", "number": "number", "boolean": "boolean"}


def table(operations: list[Operation]) -> str:
    rows = []
    for each in operations:
        facts = {"module": each.module, "pace": each.pace, "route": each.route}
        given = [(key, value) for key, value in (facts | {"upload": each.upload}).items() if value]
        rows.append(f"  {each.name}: {{ {', '.join(f'{k}: {json.dumps(v)}' for k, v in given)} }},")
    kind = "Record<string, {module: string, pace: string, route?: string, upload?: string}>"
    return "\n".join(
        [_NOTICE, f"/** @type {{{kind}}} */", "export const OPERATIONS = {", *rows, "};\n"]
    )


def types(operations: list[Operation]) -> str:
    kinds = [kind for each in operations for kind in (each.request, reply_of(each))]
    (_, *own), components = schemas([ErrorJson, *kinds])
    lines = [_NOTICE, "declare namespace Api {"]
    lines += [f"  type {name} = {_type(schema)};" for name, schema in sorted(components.items())]
    listed = list(zip(operations, own[::2], own[1::2], strict=True))
    for title, members in {
        "Requests": [(each, request) for each, request, _ in listed],
        "Replies": [(each, reply) for each, _, reply in listed if not each.is_stream],
        "Events": [(each, reply) for each, _, reply in listed if each.is_stream],
    }.items():
        fields = (f"    {each.name}: {_type(schema)};" for each, schema in members)
        lines += ["", f"  interface {title} {{", *fields, "  }"]
    return "\n".join([*lines, "}\n"])


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": place}:
            return place.rpartition("/")[2]
        case {"anyOf": options}:
            return " | ".join(map(_type, options))
        case {"enum": _, "title": _}:  # a page takes these from its address, and the engine checks
            return "string"
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": item}:
            return f"Array<{_type(item)}>"
        case {"properties": keys, "required": required}:
            fields = (
                f"    {key}{'?' * (key not in required)}: {_type(keys[key])};\n" for key in keys
            )
            return f"{{\n{''.join(fields)}  }}"
        case {"type": "object"}:
            return f"{{ [key: string]: {_type(schema.get('additionalProperties', {}))} }}"
        case {"contentEncoding": _}:
            return "Blob"
        case {"type": kind}:
            return _PLAIN.get(kind, "string")
    return "any"
