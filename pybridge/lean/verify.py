"""Everything that must be true before a result of the library is cited."""

import contextlib
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pybridge.catalogue.papers import WORKS, credit, keys_in
from pybridge.lean import lock
from pybridge.lean.checkout import catalogue_file, working_library
from pybridge.lean.export import Export, export
from pybridge.lean.library import BuildFailed, Library
from pybridge.lean.process import started
from pybridge.lean.sources import inputs, modules_under
from pybridge.lean.toolchain import toolchain
from pybridge.progress import progress
from pybridge.shown import Shown

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9.-]*")
_SHOWN = 20


@dataclass(frozen=True)
class Check:
    name: str
    summary: str
    """What is true if there are no problems."""
    problems: tuple[str, ...]
    remedy: str = ""

    def to_text(self) -> str:
        if not self.problems:
            return f"ok      {self.name:<10} {self.summary}"
        hidden = len(self.problems) - _SHOWN
        rest = f"and {hidden} more, which --json lists" if hidden > 0 else ""
        details = "\n".join(filter(None, [*self.problems[:_SHOWN], rest, self.remedy]))
        return f"FAILED  {self.name}\n{textwrap.indent(details, ' ' * 8)}"


@dataclass(frozen=True)
class Verification(Shown):
    root: Path
    checks: tuple[Check, ...]

    @property
    def ok(self) -> bool:
        return not any(check.problems for check in self.checks)

    def to_json(self) -> dict[str, object]:
        checks = [{"name": c.name, "ok": not c.problems, "problems": c.problems} for c in self.checks]
        return {"ok": self.ok, "root": str(self.root), "checks": checks}

    def to_text(self) -> str:
        verdict = f"{'Verified' if self.ok else 'Not verified'}: {self.root}"
        return "\n".join([*(check.to_text() for check in self.checks), verdict])


def verify(library: Library | None = None) -> Verification:
    """Builds, audits and replays every module, and compares the catalogue and the lock with them."""
    library = library or working_library()
    built = f"{len(modules_under(library.root))} modules build with no warning"
    try:
        library.lake_build(["--wfail", "Innovation"])
        with progress("Auditing every declaration"):
            exported = export(library)
    except BuildFailed as failure:
        return Verification(library.root, (Check("build", built, (str(failure),)), *_cause(library, failure)))
    checks = (
        Check("build", built, ()),
        _axioms(exported),
        _namespace(exported),
        _replay(library),
        _instances(exported),
        _catalogue(exported, catalogue_file(library.root)),
        _lock(exported, library.root / lock.FILE),
    )
    return Verification(library.root, checks)


def _cause(library: Library, failure: BuildFailed) -> Iterator[Check]:
    """A changed definition usually breaks proofs too, and then its diff says more than their errors do."""
    root = library.root
    sound = [module for module in modules_under(root) if failure.modules.isdisjoint(inputs(root, [module]))]
    with contextlib.suppress(BuildFailed):
        if failure.modules and (changes := lock.changed_definitions(library, sound)):
            yield Check("lock", "", tuple(changes))


def _axioms(exported: Export) -> Check:
    declarations = exported.declarations.values()
    return Check(
        "axioms",
        f"{len(declarations)} declarations use no axiom but propext, Classical.choice and Quot.sound",
        tuple(
            f"{declaration.name} ({declaration.module}) depends on {', '.join(declaration.foreign_axioms)}"
            for declaration in declarations
            if declaration.foreign_axioms
        ),
    )


def _namespace(exported: Export) -> Check:
    return Check(
        "namespace",
        "nothing is declared outside `namespace Innovation`",
        tuple(
            f"{declaration.name} ({declaration.module}) is outside `namespace Innovation`"
            for declaration in exported.declarations.values()
            if not declaration.in_namespace
        ),
    )


def _replay(library: Library) -> Check:
    # leanchecker takes every compiled file that it finds, and Lake leaves those of deleted modules behind.
    for compiled in library.compiled.glob("Innovation/**/*.olean"):
        if not (library.root / compiled.relative_to(library.compiled)).with_suffix(".lean").exists():
            compiled.unlink()
    command = [str(toolchain().program("leanchecker")), "Innovation"]
    with (
        progress("Replaying every proof through the kernel"),
        started(command, library.root, library.environment()) as checker,
    ):
        said, _ = checker.communicate()
    problems = () if checker.returncode == 0 else (said.strip() or f"exit code {checker.returncode}",)
    return Check("replay", "leanchecker accepts every module", problems)


def _instances(exported: Export) -> Check:
    bounds = [result for result in exported.catalogue.results if result.needs_instance]
    return Check(
        "instances",
        f"{len(bounds)} results are applied in a proved instance; the rest are examples themselves",
        (
            *(f"{result.id} has no instance" for result in bounds if not result.instances),
            *(f"{case.name} {fault}" for case in exported.instances for fault in case.faults),
        ),
        'Apply it where it says something, assuming nothing; tag that `@[instance_of "ID"]`.',
    )


def _catalogue(exported: Export, file: Path) -> Check:
    problems = list(_faults_of_entries(exported))
    if not file.is_file() or file.read_text("utf-8") != exported.catalogue.to_text():
        problems.append(f"{file.name} is out of date: run `innovation catalogue`")
    summary = f"{len(exported.catalogue.results)} results are exported as Lean states them"
    return Check("catalogue", summary, tuple(problems))


def _faults_of_entries(exported: Export) -> Iterator[str]:
    results = exported.catalogue.results
    ids = {result.id for result in results}
    for id, count in Counter(result.id.casefold() for result in results).items():
        if count > 1:
            yield f"{count} results have the id {id}"
    for result in results:
        if not _ID.fullmatch(result.id):
            yield f"the id {result.id!r} has other characters than letters, digits, `.` and `-`"
        for key in keys_in(credit(result)):
            if key not in WORKS:
                yield f"{result.id} credits {key}, which is not a key of pybridge/catalogue/papers.py"
    tagged = [
        *((case.name, case.id) for case in exported.instances),
        *((r.lean, id) for r in results for id in (r.id, *r.refers_to)),
    ]
    for name, id in tagged:
        if id not in ids:
            yield f"{name} refers to {id}, which is not catalogued"
    for name in dict(tagged):
        if not exported.declarations[name].is_theorem:
            yield f"{name} is not a theorem"


def _lock(exported: Export, file: Path) -> Check:
    return Check(
        "lock",
        f"every statement, and every definition under one, is as {file.name} has it",
        tuple(lock.changes(file, exported)),
        "If that is intended, run `innovation lock` and commit the result.",
    )
