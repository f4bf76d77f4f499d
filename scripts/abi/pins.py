"""Writes tests/abi/pins.h, to which a new version of the headers may only add.

The layouts are worked out here. The C compilers check them when they compile that file, and
tests/pascal checks Pascal's against the same lines.
"""

import re
from dataclasses import dataclass

from c_api import Api, ApiError, Type

POINTER_BYTES = (4, 8)
NUMBER_BYTES = {
    **dict.fromkeys(["char", "signed char", "unsigned char", "int8_t", "uint8_t"], 1),
    **dict.fromkeys(["short", "unsigned short", "int16_t", "uint16_t"], 2),
    **dict.fromkeys(["int", "unsigned int", "int32_t", "uint32_t", "float"], 4),
    **dict.fromkeys(["long long", "unsigned long long", "int64_t", "uint64_t", "double"], 8),
}
HEADING = """\
/* Every released value, size and offset. `make bindings` adds to this file, and refuses to change a
 * line of it. Where there are two numbers, they are for 32 bits and for 64. */
#include "pin_macros.h"

/* clang-format off */
"""


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    offsets: tuple[int, ...] = ()


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def lay_out(of: Type, api: Api, pointer_bytes: int) -> Layout:
    """Aligns each number to its size, as 64-bit Linux and both widths of Windows do."""
    if of.length:
        item = lay_out(Type(of.name, pointers=of.pointers), api, pointer_bytes)
        return Layout(item.size * of.length, item.alignment)
    if of.pointers or of.name in ("size_t", "ptrdiff_t", *api.callbacks):
        return Layout(pointer_bytes, pointer_bytes)
    if of.name in api.aliases:
        return lay_out(api.aliases[of.name], api, pointer_bytes)
    if of.name in api.structs:
        members = [lay_out(each, api, pointer_bytes) for each in api.structs[of.name].values()]
        end, offsets = 0, []
        for member in members:
            offsets.append(round_up(end, member.alignment))
            end = offsets[-1] + member.size
        alignment = max(member.alignment for member in members)
        return Layout(round_up(end, alignment), alignment, tuple(offsets))
    size = 4 if of.name in api.enums else NUMBER_BYTES.get(of.name)
    if size is None:
        raise ApiError(f"the generator does not know the size of `{of}`")
    return Layout(size, size)


def pin_lines(api: Api) -> list[str]:
    lines = [f"PIN_VALUE({name}, {value});" for name, value in api.macros.items()]
    lines.remove(f"PIN_VALUE(CUDPP_VERSION, {api.macros['CUDPP_VERSION']});")
    for name in [*api.aliases, *api.enums, *api.structs]:
        narrow, wide = (lay_out(Type(name), api, width) for width in POINTER_BYTES)
        lines += ["", f"PIN_SIZE({name}, {narrow.size}, {wide.size});"]
        lines += [f"PIN_VALUE({item}, {value});" for item, value in api.enums.get(name, {}).items()]
        for index, (field, of) in enumerate(api.structs.get(name, {}).items()):
            offsets = f"{narrow.offsets[index]}, {wide.offsets[index]}"
            sizes = ", ".join(str(lay_out(of, api, width).size) for width in POINTER_BYTES)
            lines.append(f"PIN_FIELD({name}, {field}, {offsets}, {sizes}); /* {of} */")
    return lines


def starts_with_its_size(struct: str, api: Api) -> bool:
    first = next(iter(api.structs.get(struct, {})), "")
    return first in ("size", "structSize", "structBytes")


def broken_pins(old: list[str], new: list[str], api: Api) -> list[str]:
    """The old pins that no longer hold. A struct that starts with its size may grow at its end."""
    added = "\n".join(line for line in new if line not in old)
    broken = []
    for line in old:
        holds = line in new or not line.startswith("PIN_")
        if size := re.fullmatch(r"PIN_SIZE\((\w+), (\d+), (\d+)\);", line):
            # A field in what was padding would hold an old client's junk.
            offsets = re.findall(rf"PIN_FIELD\({size[1]}, \w+, (\d+), (\d+),", added)
            if offsets:
                holds = starts_with_its_size(size[1], api) and all(
                    int(narrow) >= int(size[2]) and int(wide) >= int(size[3])
                    for narrow, wide in offsets
                )
        if not holds:
            broken.append(line)
    return broken


def pins(api: Api, committed: str) -> str:
    lines = pin_lines(api)
    if broken := broken_pins(committed.splitlines(), lines, api):
        raise ApiError(
            "the headers change what these lines of tests/abi/pins.h hold fixed. "
            "Delete a line only if it has never been released.\n" + "\n".join(broken)
        )
    return HEADING + "\n".join(lines) + "\n"
