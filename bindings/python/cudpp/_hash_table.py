"""A table from integer keys to values."""

import struct

from cudpp._libraries import library_of
from cudpp._libraries.base import Library
from cudpp._types import AnyArray, ArrayLike, Native, bits_of, common_type, is_float, packed_number


class HashTable:
    """Maps integer keys to their values, or with no values to their indices. It cannot change.

    Any integer may be a key. One that repeats keeps its first value. Values have 32 or 64 bits.

    >>> table = cudpp.HashTable(np.array([70, -1, 70, 5]))
    >>> table.get(np.array([5, 70, 6]))
    array([ 3,  0, -1])
    >>> table.contains([-1, 0])
    array([ True, False])
    >>> cudpp.HashTable(np.array([1, 2]), np.array([0.5, 1.5])).get([2, 3], default=np.nan)
    array([1.5, nan])
    """

    def __init__(self, keys: AnyArray, values: ArrayLike | None = None) -> None:
        self._library = library = library_of(keys, "keys")
        given = library.type_name(keys, "keys")
        if is_float(given):
            raise TypeError(f"keys must hold integers, and not {given}")
        self._key_type = given if bits_of(given) >= 32 else "int32"
        self._value_type = "int64"
        if values is not None:
            values = library.array(values, "values", keys)
            library.refuse_gradient("HashTable", values)
            self._value_type = library.type_name(values, "values")
        if bits_of(self._value_type) < 32:
            raise TypeError(f"values must have 32 or 64 bits, but holds {self._value_type}")
        verbs = library.plain("HashTable")
        self._table = verbs.hash_build(library.astype(keys, self._key_type), values)

    def get(self, keys: ArrayLike, default: float = -1) -> Native:
        """Each key's value, or `default`. In an unsigned type, -1 stands for the largest number."""
        if default == -1 and self._value_type.startswith("u"):
            default = 2 ** bits_of(self._value_type) - 1
        try:
            packed = packed_number(default, self._value_type)
        except (struct.error, OverflowError) as error:
            raise ValueError(f"default = {default!r} is no {self._value_type}") from error
        return self._find(keys, int.from_bytes(packed, "little"))

    def contains(self, keys: ArrayLike) -> Native:
        """Whether the table has each key."""
        return self._find(keys, None)

    def _find(self, keys: ArrayLike, missing: int | None) -> Native:
        library: Library = self._library
        queries = library.array(keys, "keys", self._table)
        given = library.type_name(queries, "keys")
        if queries is not keys and (not is_float(given) or 0 in queries.shape):
            queries, given = (
                library.array(keys, "keys", self._table, self._key_type),
                self._key_type,
            )
        if common_type(given, self._key_type) != self._key_type:
            raise TypeError(f"keys holds {given}, but the table's keys are {self._key_type}")
        queries = library.astype(queries, self._key_type)
        return library.plain("HashTable").hash_find(self._table, queries, self._value_type, missing)

    def __repr__(self) -> str:
        return f"<cudpp.HashTable from {self._key_type} to {self._value_type}>"
