"""The browser's types, written from the Python messages. `make types` runs this."""

import json
from pathlib import Path

from msgspec import inspect

from war_protocol.commands import Command
from war_protocol.messages import Message

PATH = Path(__file__).parents[2] / "client/war_web/session/types.d.ts"
_PLAIN = {
    inspect.StrType: "string",
    inspect.BytesType: "string",  # In base 64.
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def written():
    structs = {}

    def spell(kind, sent):
        match kind:
            case inspect.StructType():
                name = kind.cls.__name__
                if name not in structs:
                    omits = sent or kind.cls.__struct_config__.omit_defaults
                    fields = [f'type: "{kind.tag}"'] * bool(kind.tag) + [
                        f"{field.name}{'?' * (omits and not field.required)}: {spell(field.type, sent)}"
                        for field in kind.fields
                    ]
                    structs[name] = f"{{ {'; '.join(fields)} }}"
                return name
            case inspect.UnionType():
                return " | ".join(spell(each, sent) for each in kind.types)
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.DictType():
                return f"Record<string, {spell(kind.value_type, sent)}>"
            case inspect.CollectionType():
                return f"Array<{spell(kind.item_type, sent)}>"
        return _PLAIN[type(kind)]

    unions = {
        "Message": spell(inspect.type_info(Message), False),
        "Command": spell(inspect.type_info(Command), True),
    }
    lines = [f"export type {name} = {body};\n" for name, body in (structs | unions).items()]
    return "".join(
        ["// Written by `make types` from war_protocol. Only the type checker reads it.\n", *lines]
    )


if __name__ == "__main__":
    PATH.write_text(written(), encoding="utf-8")
