"""Remembering what a method has returned, for as long as its object lives."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from weakref import proxy

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def cached_method(
    method: Callable[Concatenate[Any, Arguments], Result],
) -> cached_property[Callable[Arguments, Result]]:
    """`functools.cache` with a table for each object. One table for all would keep every search alive.

    The table refers to its object weakly, so that both are freed without the garbage collector.
    """
    return cached_property(
        lambda self: cast(Callable[Arguments, Result], cache(partial(method, proxy(self))))
    )
