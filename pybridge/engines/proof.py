"""What an engine returns when it finds a proof. Nothing here is trusted: Lean has yet to check it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Proof:
    imports: tuple[str, ...]
    """The Lean modules that the script needs."""
    tactics: tuple[str, ...]
    """The lines, `intro` first, that close `statement_of(claim, sizes).text`. The file indents them alike."""
    argument: tuple[str, ...]
    """The steps in words, for a reader."""
    uses: tuple[str, ...] = ()
    """The ids of the catalogued results that it rests on."""
    unused: tuple[str, ...] = ()
    """The claim's assumptions that it does not need: each by its name, or a `--given` by its text."""
