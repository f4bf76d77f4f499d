"""Writes bindings/pascal/cudpp.inc."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, product
from pathlib import Path

from c_api import Api, ApiError, Function, Type
from pascal_names import NUMBERS, PARAMETER_NAMES, RELEASED_FORMS, RESERVED_WORDS

# An enum with such a name holds bits, which a Pascal enum could not combine.
BIT_SET_ENDINGS = ("Option", "Options", "Flags")


def identifier(name: str) -> str:
    return f"&{name}" if name.lower() in RESERVED_WORDS else name


def value_type(of: Type, api: Api) -> str:
    """The type of a field, of a result, or of a parameter that is passed by value."""
    if of.length:
        return f"array[0..{of.length - 1}] of {value_type(replace(of, length=None), api)}"
    if of.pointers == 1 and of.name == "char":
        return "PAnsiChar"
    if of.pointers == 1 and of.name in api.structs:
        return f"P{of.name}"
    if of.pointers:
        return "Pointer"
    if of.name in (*api.aliases, *api.callbacks, *api.enums, *api.structs):
        return f"T{of.name}"
    if of.name not in NUMBERS:
        raise ApiError(f"the generator has no Pascal type for `{of}`")
    return NUMBERS[of.name]


def parameter_forms(function: Function, c_name: str, api: Api) -> list[str]:
    """Each way in which a parameter may be passed. More than one makes overloads."""
    if released := RELEASED_FORMS.get(f"{function.name}.{c_name}"):
        return [released]
    name = identifier(PARAMETER_NAMES.get(c_name, c_name))
    of = function.parameters[c_name]
    if of.length:  # C passes it as a pointer.
        return [f"const {name}" if of.const else f"var {name}"]
    if not of.pointers or value_type(of, api) != "Pointer":
        return [f"{name}: {value_type(of, api)}"]
    if of == Type("unsigned int", const=True, pointers=1):  # As GLScene's unit takes them.
        return [f"const {name}", f"{name}: PCardinal"]
    if of == Type("size_t", const=True, pointers=1):  # Refuses a host expression for a count.
        return [f"var {name}"]
    if of.const and of.pointers == 1:
        return [f"const {name}"]
    # Beside arrays, a pointer to a number is into device memory too. Elsewhere it is for a result.
    takes_arrays = any(p.name == "void" and p.pointers == 1 for p in function.parameters.values())
    if of.pointers == 1 and takes_arrays and of.name in ("void", *NUMBERS):
        return [f"var {name}"]
    target = value_type(replace(of, pointers=of.pointers - 1), api)
    # A list of pointers is an input, which `out` would let the compiler discard.
    return [f"var {name}: {target}" if of.const else f"out {name}: {target}"]


def wrap(pieces: list[str], indent: str) -> str:
    """Joins pieces with spaces into lines of 100 columns, and breaks only between pieces."""
    text = " ".join(piece.replace(" ", "\0") for piece in pieces)
    lines = textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent + "  ")
    return lines.replace("\0", " ")


def declarations(function: Function, api: Api) -> Iterator[str]:
    overloads = list(product(*(parameter_forms(function, p, api) for p in function.parameters)))
    linkage = "cdecl; external CUDPPDLL;"
    if len(overloads) > 1:
        linkage = f"cdecl; overload; external CUDPPDLL name '{function.name}';"
    kind, result = "procedure", ""
    if function.result != Type("void"):
        kind, result = "function", f": {value_type(function.result, api)}"
    for parameters in overloads:
        inside = "(" + ";\n".join(parameters) + ")" if parameters else ""
        yield wrap([*f"{kind} {function.name}{inside}{result};".splitlines(), linkage], "")


def constants(api: Api) -> Iterator[str]:
    for name, value in api.macros.items():
        yield f"  {name} = ${value:X};" if value > 0xFFFFFF else f"  {name} = {value};"
    for enum, values in api.enums.items():
        if enum.endswith(BIT_SET_ENDINGS):
            yield f'\n  {{ Bits of a T{enum}. Combine them with "or". }}'
            yield from (f"  {name} = {value};" for name, value in values.items())


def types(api: Api) -> Iterator[str]:
    for name, of in api.aliases.items():
        yield f"  T{name} = {value_type(of, api)};"
    for name, parameters in api.callbacks.items():
        forms = (
            f"{PARAMETER_NAMES.get(p, p)}: {value_type(of, api)}" for p, of in parameters.items()
        )
        yield f"  T{name} = procedure({'; '.join(forms)}); cdecl;"
    for enum, values in api.enums.items():
        if enum.endswith(BIT_SET_ENDINGS):
            yield f"  T{enum} = Cardinal;"
        else:  # Pascal wants the values to ascend.
            items = (f"{name} = {values[name]}" for name in sorted(values, key=values.__getitem__))
            yield wrap((f"T{enum} = (" + ",\n".join(items) + ");").splitlines(), "  ")
    for struct, fields in api.structs.items():
        yield f"\n  P{struct} = ^T{struct};\n  T{struct} = record"
        for name, of in fields.items():
            usual = f"{identifier(name)}: {value_type(of, api)}"
            yield f"    {RELEASED_FORMS.get(f'{struct}.{name}', usual)};"
        yield "  end;"


def pascal(api: Api) -> str:
    lines = [*constants(api), "\ntype", *types(api)]
    for header, functions in groupby(api.functions, lambda function: function.header):
        lines.append(f"\n{{ {header} }}\n")
        for function in functions:
            lines += declarations(function, api)
    return Path(__file__).with_name("prelude.inc").read_text() + "\n".join(lines) + "\n"
