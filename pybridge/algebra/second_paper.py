"""The constants of the supplement to Kalai, Nachum, Vempala and Zhang, and those of the sharper forms.

In a symbolic step a letter stands for a root or a logarithm, of which only the stated bounds are used.
"""

from pybridge.algebra.steps import AlgebraStep


def printed_constants() -> list[AlgebraStep]:
    return [
        AlgebraStep("2.42 in Corollary 2", "1 + sqrt(2) <= 2.42"),
        AlgebraStep(
            "4.42 in Lemma 1, for x = sqrt(ln(5/gamma)/N), which is at least 1/sqrt(N)",
            "min(1, x^2 + 1/N + 2.42*x) <= 4.42*x",
            ("N >= 1", "x > 0", "1/N <= x^2"),
            ("N", "x"),
        ),
        AlgebraStep("6 in Lemma 2", "sqrt(2) + 4.42 <= 6"),
        AlgebraStep("A bound on ln 6", "1.79 <= ln(6)"),
        AlgebraStep("A bound on ln 10", "ln(10) <= 2.31"),
        AlgebraStep(
            "sqrt(ln(10/gamma)) <= ln(3N/gamma) for N >= 2, with a = ln 10, b = ln 3N and x = ln(1/gamma)",
            "a + x <= (b + x)^2",
            ("a <= 2.31", "b >= 1.79", "x >= 0"),
            ("a", "b", "x"),
        ),
        AlgebraStep(
            "Lemma 2 fails with probability gamma", "gamma/2 + gamma/3 + gamma/6 = gamma", (), ("gamma",)
        ),
        AlgebraStep("0.99 in Theorem 3, at gamma = 0.01", "0.99 <= 1 - 0.01"),
        AlgebraStep("35 in Theorem 3, at gamma = 0.01", "6*ln(3/0.01) <= 35"),
        AlgebraStep("13 in Theorem 3, at gamma = 0.01", "5*sqrt(ln(5/0.01)) <= 13"),
        AlgebraStep("The lower bound is empty at N = 7892", "sqrt(7892) <= 35 + 6*ln(7892)"),
        AlgebraStep("But not at the next N", "35 + 6*ln(7893) <= sqrt(7893)"),
    ]


def sharper_constants() -> list[AlgebraStep]:
    root = ("s >= 1",), ("s", "x")
    return [
        AlgebraStep(
            "reduction-sharp implies reduction",
            "err >= 2*err_iiv - maxV/minE - max(x, -x)",
            ("minE >= 1", "err >= 2*err_iiv - maxV/minE - x"),
            ("x",),
        ),
        AlgebraStep("1.42 in the singleton rate's tails", "1.42*1.4 - 0.504*1.4^2 >= 1"),
        AlgebraStep("1.34 in the classifier's tail", "1.34*1.5 - 0.448*1.5^2 >= 1"),
        AlgebraStep("2.42 and 2.76 are their sums", "1 + 1.42 = 2.42 and 1.34 + 1.42 = 2.76"),
        AlgebraStep(
            "3.42 in Lemma 1, for x = sqrt(ln(5/gamma)/N)",
            "1/N + 2.42*x <= 3.42*x",
            ("N >= 1", "1/N <= x"),
            ("N", "x"),
        ),
        AlgebraStep("0.99, at a deviation of 2.45/sqrt(N)", "2*exp(-(2.45^2)) <= 0.01"),
        AlgebraStep("7 in the lower bound, for s = sqrt(N)", "min(1, 1/s^2 + 2.76*2.45/s) <= 7/s", *root),
        AlgebraStep("7 in the upper bound, for s = sqrt(N)", "min(1, 1/s^2 + 2.42*2.45/s) <= 7/s", *root),
        AlgebraStep(
            "Both imply the printed ones, for x = ln N", "x >= 0 -> 7/s <= min(35 + 6*x, 13)/s", *root
        ),
    ]
