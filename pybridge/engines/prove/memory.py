"""The proofs of steps that were found before, so that an edit redoes only the steps that it affects.

A proof is kept without the hypotheses and earlier steps that it rests on, and is of use as long as formulas
like those are at hand. Lean checks it again with the rest, so a stale or damaged file can only cost time.
"""

import hashlib
import io
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pybridge.engines.prove.context import Context
from pybridge.lean.store import write_whole
from pybridge.proof.tree import Fact

#: Where the classes of a proof tree are. Nothing else is read from a file.
_MODULES = (
    "fractions",
    "pybridge.language.syntax",
    *(f"pybridge.proof.{x}" for x in ("tree", "outline", "lowering")),
)


def remembered(folder: Path | None, key: str, context: Context, find: Callable[[], Fact]) -> Fact:
    """What `find` gives, unless the folder has a proof under this key. `find` may raise."""
    if folder is None:
        return find()
    file = folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()
    names = {each: repr(each.formula) for each in (*context.bounded.values(), *context.hypotheses)}
    # A function in a tree serves only the search, or the prose of a proof that the prover found.
    outside: dict[str, Any] = {"": list} | {name: fact for fact, name in reversed(names.items())}

    class Reader(pickle.Unpickler):
        persistent_load = staticmethod(outside.__getitem__)

        def find_class(self, module: str, name: str) -> type:
            if (
                module in _MODULES
                and "." not in name
                and isinstance(kind := super().find_class(module, name), type)
            ):
                return kind
            raise pickle.UnpicklingError(name)

    class Writer(pickle.Pickler):
        def persistent_id(self, part: object) -> str | None:
            is_function = callable(part) and (part is list or not isinstance(part, type))
            return "" if is_function else names.get(part) if isinstance(part, Fact) else None

    with suppress(Exception):
        if isinstance(known := Reader(io.BytesIO(b64decode(file.read_bytes()))).load(), Fact):
            return known
    proof = find()
    with suppress(Exception):
        Writer(written := io.BytesIO()).dump(proof)
        write_whole(file, b64encode(written.getvalue()).decode(), overwrite=True)
    return proof
