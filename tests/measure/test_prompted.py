"""Abstentions, and the prompted model."""

import math
import re

import numpy as np
import pytest

from pybridge.catalogue import find
from pybridge.measure import measure
from pybridge.measure.prompted import SLACKS

pytestmark = pytest.mark.usefixtures("samples")


def test_abstentions_are_set_apart(measured, run):
    result = measured("ans.txt", "abst.txt", "-K", "1e6", "--omega", "1e12")
    assert (result["innovation"]["count"], result["generations"]["abstentions"]) == (0, 90)
    assert not any(bound["status"] == "informative" for bound in result["bounds"])
    assert "90 of the 100 are abstentions" in run("ans.txt", "abst.txt").stdout
    assert measured("ans.txt", "abst.txt", "--no-common-abstentions")["innovation"]["count"] == 90


@pytest.mark.parametrize("loose", [False, True])
def test_only_a_whole_text_abstains(loose):
    abstaining = [
        "I DON’T KNOW!",
        "i dont know",
        "Sorry, but I can't answer that.",
        "我不知道。",
        "Pass (really)",
        "[idk]",
    ]
    stating = ["I don't know Bree, the capital.", "Sorry", "None", "passing"]
    options = {"abstentions": "pass (really)", "ignore_punctuation": loose, "ignore_case": loose}
    result = measure(["a"], abstaining + stating, **options)
    assert (result.generations.abstentions, result.innovation.count) == (6, 4)


def test_the_singleton_rate_counts_answered_prompts(measured):
    result = measured("idk.jsonl", "ans.txt", "--prompt-column", "prompt")
    assert result["prompted"]["singleton_rate"] == 0.2
    assert measured("idk.jsonl", "idk.jsonl", "--prompt-column", "prompt")["singleton_rate"] == 0.2


def test_a_seen_answer_to_another_prompt_is_novel():
    generations = {
        "prompt": ["Birthday of person 8?", "Birthday of person 1?"],
        "completion": ["7 March"] * 2,
    }
    assert measure("idk.jsonl", generations, prompt_column="prompt").innovation.count == 1
    alone = measure("idk.jsonl", generations, column="completion")
    assert alone.innovation.count == 0
    assert "true whatever the prompt" in str(alone)


def test_a_turns_prompt_is_the_conversation_before_it():
    result = measure("chat_multi.jsonl", "chat_multi.jsonl", prompt_column="messages", audit=1)
    assert (result.innovation.count, result.prompted.prompts) == (0, 4)


def corpus(prompts, answered):
    return [
        {"q": f"p{c}", "answer": f"a{c % 5}" if on else "IDK"}
        for c, on in zip(prompts, answered, strict=True)
    ]


def test_theorem_3_brackets_the_memorizers_error():
    generator, size, people = np.random.default_rng(0), 20_000, 30_000
    prompts, answered = generator.integers(people, size=size), generator.random(size) < 0.8
    prompted = measure(corpus(prompts, answered), ["a"], prompt_column="q", answers=365).prompted
    share = np.count_nonzero(np.bincount(prompts[answered]) == 1) / size
    error = 0.8 * (1 - len(set(prompts[answered])) / people) * 364 / 365
    lower, upper, printed, _ = (bound.value for bound in prompted.bounds)
    assert prompted.singleton_rate == share
    assert lower == pytest.approx(share - 2 / 364 - 7 / math.sqrt(size))
    assert upper == pytest.approx(share - share / 365 + 7 / math.sqrt(size))
    assert printed == 0 < lower < error < upper


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (corpus(range(500), [True] * 500), "deduplicated"),
        ([{"q": "p", "answer": a} for a in "ab"], "several"),
    ],
)
def test_theorem_3_is_withdrawn_where_the_corpus_breaks_its_model(rows, reason):
    result = measure(rows, ["a"], prompt_column="q", answers=10)
    assert {bound.value for bound in result.prompted.bounds} == {None}
    assert reason in str(result)


@pytest.mark.parametrize("id", SLACKS)
def test_the_constants_are_leans(id):
    signature = " ".join(find(id).signature.split())
    constant, factor = re.search(r"[-+] \(?(\d+)(?: \+ (\d+) \* log ↑N\))? / sqrt ↑N", signature).groups("0")
    assert SLACKS[id](100) == int(constant) + int(factor) * math.log(100)
    assert "99 / 100" in signature
    assert ("- 2 / ↑(M.setting a).minE" if "lower" in id else "/ (↑(M.setting a).maxE + 1)") in signature
