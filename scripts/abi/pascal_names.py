"""The part of the Pascal declarations that C's do not imply. An addition needs no entry here."""

import re

NUMBERS = {
    "char": "AnsiChar",
    "float": "Single",
    "double": "Double",
    "size_t": "NativeUInt",
    "ptrdiff_t": "NativeInt",
    **dict.fromkeys(["signed char", "int8_t"], "ShortInt"),
    **dict.fromkeys(["unsigned char", "uint8_t"], "Byte"),
    **dict.fromkeys(["short", "int16_t"], "SmallInt"),
    **dict.fromkeys(["unsigned short", "uint16_t"], "Word"),
    **dict.fromkeys(["int", "int32_t"], "Integer"),
    **dict.fromkeys(["unsigned int", "uint32_t"], "Cardinal"),
    **dict.fromkeys(["long long", "int64_t"], "Int64"),
    **dict.fromkeys(["unsigned long long", "uint64_t"], "UInt64"),
}

# Parameters whose C names mean something else in Pascal, and their relatives.
PARAMETER_NAMES = {
    "in": "input",
    "inRecords": "inputRecords",
    "out": "output",
    "from": "source",
    "fromPart": "sourcePart",
    "toPart": "destinationPart",
    "fromPitch": "sourcePitch",
    "to": "destination",
    "toPitch": "destinationPitch",
    "pointer": "memory",
    "result": "code",
}

# Any other name that is one of these gets an ampersand.
RESERVED_WORDS = re.findall(
    r"\w+",
    """and array as asm begin class constref constructor destructor dispinterface div downto end
    except exports file finalization finally function implementation in inherited initialization
    interface is label library mod nil not object of operator or out packed private procedure
    program property protected public published raise record repeat resourcestring set shl shr
    strict string then threadvar to try type unit until uses var with xor""",
)

# Parameters and fields that differ from what the rules would give.
RELEASED_FORMS = {
    "CUDPPConfiguration.options": "options: TCUDPPOption",
    "cudppPlan.plan": "var plan: TCUDPPHandle",
    "cudppSparseMatrix.matrix": "var matrix: TCUDPPHandle",
    "cudppUpdatableSparseMatrix.matrix": "var matrix: TCUDPPHandle",
    "cudppGetDeviceName.name": "text: PAnsiChar",
    "cudppGetDeviceArchitecture.name": "text: PAnsiChar",
    "cudppGetCurrentDeviceName.name": "text: PAnsiChar",
    "cudppCompileModule.options": "options: PPAnsiChar",
    "cudppFree.pointer": "memory: Pointer",
}
