import re
from pathlib import Path

from pybridge.lean.check import check_source

ROOT = Path(__file__).resolve().parents[2]


def imports(path):
    modules = re.findall(r"^import (Innovation\S*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {ROOT.joinpath(*module.split(".")).with_suffix(".lean") for module in modules}


def test_the_first_paper_and_certificates_do_not_wait_for_the_reals():
    library = ROOT / "Innovation"
    needed = {ROOT / "Innovation.lean", library / "Witness" / "Check.lean"}
    while more := set().union(*map(imports, needed)) - needed:
        needed |= more
    assert library / "Math" / "OrderedField.lean" in needed
    assert not [path for path in needed if "Real" in path.relative_to(ROOT).with_suffix("").parts]


def test_an_inequality_between_reals_is_not_computed():
    checked = check_source(
        "import Innovation.Math.Real\nimport Innovation.Probability.Distribution\nopen Innovation\n"
        "theorem large (p : Distribution Real (Fin 100000000)) (A) : p.mass A ≤ 1 := by\n"
        "  have : p.mass A ≤ 1 := p.mass_le_one A\n  exact this\n",
        ["large"],
    )
    assert checked.ok, checked.problems
