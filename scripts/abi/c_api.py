"""What the C headers declare, read with the C preprocessor and pycparser."""

import operator
import re
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pycparser import CParser, c_ast, c_generator

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<<": operator.lshift,
    "|": operator.or_,
}


class ApiError(Exception):
    """The headers hold something that cannot be translated, or that would break a client."""


@dataclass(frozen=True)
class Type:
    name: str
    const: bool = False  # Of what the pointers lead to.
    pointers: int = 0
    length: int | None = None  # Of an array.

    def __str__(self) -> str:
        array = f"[{self.length}]" if self.length else ""
        return "const " * self.const + self.name + "*" * self.pointers + array


@dataclass(frozen=True)
class Function:
    name: str
    header: str
    result: Type
    parameters: dict[str, Type]


@dataclass
class Api:
    """Everything is in the order of its declaration, but for the macros, which go by name."""

    macros: dict[str, int] = field(default_factory=dict)
    aliases: dict[str, Type] = field(default_factory=dict)
    callbacks: dict[str, dict[str, Type]] = field(default_factory=dict)  # Their parameters.
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    structs: dict[str, dict[str, Type]] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def unsupported(node: c_ast.Node) -> ApiError:
    text = c_generator.CGenerator().visit(node)
    return ApiError(f"{node.coord}: the generator has no rule for `{text}`")


def evaluate(node: c_ast.Node, api: Api) -> int:
    match node:
        case c_ast.Constant() if literal := re.fullmatch(
            r"(0|[1-9]\d*|0x[\da-f]+)[ul]*", node.value.lower()
        ):
            return int(literal[1], 0)
        case c_ast.UnaryOp(op="-"):
            return -evaluate(node.expr, api)
        case c_ast.BinaryOp() if node.op in OPERATORS:
            return OPERATORS[node.op](evaluate(node.left, api), evaluate(node.right, api))
        case c_ast.ID():
            for values in api.enums.values():
                if node.name in values:
                    return values[node.name]
    raise unsupported(node)


def read_type(node: c_ast.Node, api: Api) -> Type:
    match node:
        case c_ast.PtrDecl():
            target = read_type(node.type, api)
            return replace(target, pointers=target.pointers + 1)
        case c_ast.ArrayDecl(type=c_ast.TypeDecl() | c_ast.PtrDecl()) if node.dim:
            return replace(read_type(node.type, api), length=evaluate(node.dim, api))
        case c_ast.TypeDecl(type=c_ast.IdentifierType()):
            return Type(" ".join(node.type.names), "const" in node.quals)
        case c_ast.TypeDecl(type=c_ast.Struct(decls=None)):
            return Type(f"struct {node.type.name}", "const" in node.quals)
    raise unsupported(node)


def read_variables(nodes: Sequence[c_ast.Node], api: Api) -> dict[str, Type]:
    """Reads a struct's fields or a function's parameters."""
    variables = {}
    for node in nodes:
        if isinstance(node, c_ast.Decl) and node.name and not node.bitsize:
            variables[node.name] = read_type(node.type, api)
        elif not isinstance(node, c_ast.Typename) or read_type(node.type, api) != Type("void"):
            raise unsupported(node)
    return variables


def add_declaration(node: c_ast.Node, api: Api) -> None:
    match node:
        case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Enum() as enum)):
            values = api.enums[node.name] = {}
            value = -1
            for item in enum.values.enumerators:
                value = values[item.name] = evaluate(item.value, api) if item.value else value + 1
        case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct(decls=list(fields)))):
            api.structs[node.name] = read_variables(fields, api)
        case c_ast.Typedef(type=c_ast.PtrDecl(type=c_ast.FuncDecl() as callback)) if callback.args:
            if read_type(callback.type, api) != Type("void"):
                raise unsupported(node)
            api.callbacks[node.name] = read_variables(callback.args.params, api)
        case c_ast.Typedef():
            api.aliases[node.name] = read_type(node.type, api)
        case c_ast.Decl(type=c_ast.FuncDecl() as signature) if signature.args:
            result = read_type(signature.type, api)
            parameters = read_variables(signature.args.params, api)
            header = Path(node.coord.file).name
            api.functions.append(Function(node.name, header, result, parameters))
        case c_ast.FuncDef():
            pass  # An inline helper, which the library does not export.
        case _:
            raise unsupported(node)


def preprocess(headers: Sequence[Path], *options: str) -> str:
    # Freestanding C99 keeps the C library's extensions, which pycparser lacks, out of stdint.h.
    command = ["cc", "-E", "-xc", "-std=c99", "-ffreestanding", "-DCUDPP_DLL=", *options, "-"]
    source = "".join(f'#include "{header}"\n' for header in headers)
    return subprocess.check_output(command, input=source, text=True)


def read_api(folder: Path) -> Api:
    headers = sorted(folder.glob("*.h"))
    api = Api()
    for node in CParser().parse(preprocess(headers, f"-I{folder.parent}")).ext:
        if Path(node.coord.file).parent == folder:
            add_declaration(node, api)

    # Include guards, initialisers and macros with parameters have no value.
    definitions = preprocess(headers, f"-I{folder.parent}", "-dM")
    for name, text in sorted(re.findall(r"^#define (CUDPP_\w+) ([^{\n]+)$", definitions, re.M)):
        api.macros[name] = evaluate(CParser().parse(f"int value = {text};", name).ext[0].init, api)
    return api
