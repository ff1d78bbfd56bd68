"""Classical inequalities that the prover finds with no steps. Lean checks them all in one run."""

from pybridge.language.signature import Names
from pybridge.models.reading import read_claim
from tests.prove.batch import assert_proved

NAMES = Names(sets=("T", "V", "W"), params=("a", "b", "d", "Z"), functions=("w",), random=("V", "W", "Z"))
MEAN_MISSING = "sum(y in Omega, p(y)*(1 - p(y))^n)"
ACCEPTED = "Pr[y in H and y in V]", "Pr[y in H and y in W]"


def proved(*rows):
    return assert_proved([read_claim(claim, assume=assume, names=NAMES) for claim, *assume in rows])


def test_inequalities_of_polynomials():
    proved(
        ["a > 0 and b > 0 and d > 0 -> a/(b + d) + b/(a + d) + d/(a + b) >= 3/2"],
        ["a >= 0 and b >= 0 and d >= 0 -> a^3 + b^3 + d^3 >= 3*a*b*d"],
        ["(a*s + b*t)^2 <= (a^2 + b^2)*(s^2 + t^2)"],
        ["0 <= q <= k -> k*(q/u)*(1 - q/u) <= (k/max(u, 2*k))^2*(max(u, 2*k) - k)", "sparse"],
        ["0 <= d <= q and 0 <= s <= a*q and 0 <= t <= b*q and d*q <= s*t -> d <= a*b*q"],
    )


def test_only_the_bounds_with_the_exact_square_assume_an_archimedean_field():
    proofs = proved(
        ["s <= 1 -> exp(s) <= 1 + s + s^2"],
        ["s >= 0 -> exp(s) >= 1 + s + s^2/2"],
        ["s >= 0 -> exp(-s) <= 1 - s + s^2/2"],
        ["s >= 0 -> ln(1 + s) >= s - s^2/2"],
        ["0 <= s < 1 -> ln(1 - s) <= -s - s^2/2"],
    )
    assert ["archimedean" in each.conditions for each in proofs] == [False, True, True, True, True]


def test_the_missing_mass():
    proved(
        ["n >= 1 -> E_X[p(U)] <= K/(exp(1)*n)", "sparse"],
        ["n <= K -> E_X[p(U)] <= exp(-n/K)", "sparse"],
        ["E_X[p(U)] >= 1 - n*E_X[sum(y in Omega, p(y)^2)]"],
        ["E_X[g(U)] >= eps*(1 - n/|Omega|)", "eps >= 0", "forall y: g(y) >= eps/|Omega|"],
        ["E_X[p(U)] <= exp(-n*tau)", "forall y in F: p(y) >= tau"],
        [f"n >= 1 -> {MEAN_MISSING} <= |F|/(exp(1)*n)"],
        [f"n >= 1 and 0 < delta <= 1 -> Pr_X[p(U) <= {MEAN_MISSING} + sqrt(ln(1/delta)/n)] >= 1 - delta"],
    )


def test_means_and_sums():
    proved(
        ["E[exp(t*(g(H) - E[g(H)]))] <= exp(t^2/8)"],
        ["E[exp(t*(Z - E[Z]))] <= exp(t^2*(b - a)^2/8)", "a < b", "a <= Z <= b"],
        ["E[exp(t*Z)] <= exp(t*E[Z] + t^2/8)", "0 <= Z <= 1"],
        ["sum(y in Omega, sqrt(g(y))) <= sqrt(|Omega|)"],
        ["E[sum(y in Omega, p(y)*E[p(y)])] = sum(y in Omega, E[p(y)]^2)"],
        ["E_X[g(H)] <= E_X[KL(p, g)]", "defined"],
        ["E_X[g(H & V)] <= E_X[KL(p, g)]", "defined"],
        ["KL(p, g) >= p(T)*ln(1/g(T)) - ln(2)", "defined"],
    )


def test_a_named_bound_is_carried_to_the_goal():
    proved(
        ["E[max(0, p(U) - coarsen(p, w)(U))] <= |O|/|Omega|", "regular-probabilities"],
        ["Var[g(H)] <= (k/max(u, 2*k))^2*(max(u, 2*k) - k)*sum(y in U, g(y)^2)", "sparse", "regular-facts"],
    )


def test_two_verifiers_multiply_their_rates():
    proved(
        [
            "E[g(H & V & W)] <= a*b*E[g(H)]",
            f"forall y in U: {ACCEPTED[0]} <= a*Pr[y in H] and {ACCEPTED[1]} <= b*Pr[y in H]",
            f"forall y in U: Pr[y in H and y in V and y in W]*Pr[y in H] <= {'*'.join(ACCEPTED)}",
        ]
    )


def test_a_function_of_a_mean_is_matched_up_to_linearity():
    proved(
        ["E[max(Z, g(H))] <= (E[Z] + E[g(H)] + sqrt(E[(Z - g(H))^2]))/2"],
        ["t >= 0 -> Pr[Z >= s] <= exp(ln(E[exp(t*Z)]) - s*t)"],
        ["E[g(H)] <= 1 - exp(-E[KL(p, g)])", "defined"],
    )


def test_a_comparison_in_each_world_is_averaged():
    proved(["0 <= tau <= 1 -> E_X[|F & U|] <= K*(1 - tau)^n", "sparse", "forall y in F: p(y) >= tau"])


def test_a_bound_with_a_factor_is_carried_to_the_goal():
    proved(
        [
            "E[g(H)] >= g(U) - sqrt(sum(y in U, g(y)^2)*sum(y in U, w(y)^2))",
            "forall y in U: Pr[y in F] <= w(y)",
        ]
    )


def test_coarsenings():
    proved(
        ["TV(coarsen(p, w), coarsen(g, w)) <= TV(coarsen(p, w), g)"],
        ["Mis = 0 -> max(y in Omega, g(y)) <= max(y in Omega, p(y))"],
    )


def test_two_events_have_more_entropy_than_one_and_less_than_both_apart():
    def entropy(*cells):
        return "(" + "".join(f" - g({each})*ln(g({each}))" for each in cells) + ")"

    first, second = (entropy(each, f"Omega \\ {each}") for each in "TS")
    joint = entropy("T & S", "T \\ S", "S \\ T", "Omega \\ union(T, S)")
    names = Names(sets=("T", "S"))
    assert_proved(
        [
            read_claim(x, assume=(), names=names)
            for x in (f"{first} <= {joint}", f"{joint} <= {first} + {second}")
        ]
    )
