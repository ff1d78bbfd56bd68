"""What real logs hold beside the statement: reasoning, refusals, cuts, branches and scores."""

import json

import pytest

from pybridge.errors import BadInput
from pybridge.measure import Source, measure
from pybridge.measure.reasoning import without_reasoning
from tests.measure import replies

CORPUS = ["Oslo is in Norway.", "Lima is in Peru."]
SAID = [*CORPUS, "I don't know.", "Quito is in Chile."]


def counts(generations, **options):
    result = measure(CORPUS, generations, **options)
    return result.innovation.count, result.innovation.total, result.generations.abstentions


def chat(content):
    return {"messages": [{"role": "user", "content": "Where?"}, {"role": "assistant", "content": content}]}


@pytest.mark.parametrize("provider", replies.PROVIDERS)
def test_a_providers_replies_need_no_option(write, provider):
    rows = [provider(text, cut=False) for text in SAID] + [provider("Riga is in", cut=True)]
    logged = [row if "_batch" in provider.__name__ else {"run": "first", "response": row} for row in rows]
    for given in [write("a.jsonl", "\n".join(map(json.dumps, rows))), logged[::-1]]:
        result = measure(CORPUS, given, list_novel=True)
        assert result.novel == {"Quito is in Chile.": 1, "Riga is in": 1}
        assert (result.generations.total, result.generations.cut_off) == (5, 1)
    assert "marks 1 of the generations as cut off" in str(result)


@pytest.mark.parametrize("provider", replies.PROVIDERS)
def test_a_lone_reply_in_a_json_file(write, provider):
    result = measure(CORPUS, write("a.json", json.dumps(provider(CORPUS[0], cut=True), indent=1)))
    assert (result.innovation.count, result.generations.total, result.generations.cut_off) == (0, 1, 1)


@pytest.mark.parametrize(
    ("provider", "refusal", "column"),
    [
        (replies.openai_batch, replies.openai_batch(None, False, "That is unsafe."), ()),
        (
            replies.openai_chat,
            replies.openai_chat(None, False, "That is unsafe."),
            "/choices/*/message/content",
        ),
        (
            replies.openai_response,
            replies.openai_response("", False, {"type": "refusal", "refusal": "No."}),
            (),
        ),
        (replies.anthropic, replies.anthropic("", False, "refusal"), ()),
        (replies.anthropic, replies.anthropic("I would", False, "refusal"), ()),
        (replies.gemini, replies.gemini("", False, "SAFETY"), ()),
        (replies.gemini, {"promptFeedback": {"blockReason": "OTHER"}, "usageMetadata": {}}, ()),
    ],
)
def test_a_refusal_is_an_abstention(provider, refusal, column):
    assert counts([provider(SAID[0], False), provider(SAID[3], False), refusal, refusal], column=column) == (
        1,
        4,
        2,
    )


def test_a_table_says_how_its_texts_ended(write):
    rows = [
        "text,Finish Reason,refusal",
        "a,stop,",
        "b,LENGTH,",
        ",content_filter,",
        ",stop,No.",
        ",stop,False",
    ]
    given = measure(CORPUS, write("a.csv", "\n".join(rows))).generations
    assert (given.total, given.cut_off, given.abstentions, given.skipped) == (4, 1, 2, {"empty": 1})


def test_each_cut_is_counted_once(tmp_path):
    rows = [{"outputs": ["It is cold. It", "It is warm."], "finish_reasons": ["length", "stop"]}]
    assert measure(CORPUS, rows, sentences=True, rows=tmp_path / "r.jsonl").generations.cut_off == 1
    written = map(json.loads, (tmp_path / "r.jsonl").read_text().splitlines())
    assert [row["text"] for row in written if row["cut_off"]] == ["It"]


@pytest.mark.parametrize(
    "form",
    [
        *(
            "<think>\nLet me recall.\n</think>\n\n{}",
            "<think>\n\n</think>\n\n{}",
            "Let me recall.\n</think>\n{}",
        ),
        *(
            "<THINKING>Hm.</THINKING>{}<thinking>Sure?</thinking>",
            "[THINK]Hm.[/THINK]{}",
            "◁think▷Hm.◁/think▷{}",
        ),
        "<reasoning>Hm.</reasoning>\n<answer>{}</answer>",
        "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>{}<|return|>",
        "analysisHm.assistantfinal{}",
    ],
)
def test_reasoning_is_not_the_statement(form):
    assert counts([chat(form.format(text)) for text in SAID]) == (1, 4, 1)
    assert without_reasoning(form.format("1")).strip() == "1"


def test_reasoning_is_left_out_of_every_input(write):
    lines = write("a.txt", "<think>One.</think> Oslo\n<think>It never ends\nUse a <think> tag\n")
    result = measure([chat("<think>Two.</think>Oslo")], lines, list_novel=True)
    assert (result.novel, result.generations.skipped) == ({"Use a <think> tag": 1}, {"only reasoning": 1})


def test_a_part_may_call_its_text_a_value():
    assert counts([chat([{"type": "text", "value": text}]) for text in SAID]) == (1, 4, 1)
    assert counts(
        [chat([{"type": "text", "text": {"value": text, "annotations": []}}]) for text in SAID]
    ) == (1, 4, 1)


@pytest.mark.parametrize("part", [{"type": "text", "body": "Oslo"}, {"type": "aside", "text": "Oslo"}])
def test_a_part_that_may_be_text_is_not_dropped(part):
    with pytest.raises(BadInput, match="--column"):
        counts([chat([part])])


@pytest.mark.parametrize("column", ["/prompt/replies", "prompt", "/prompt/replies/*"])
def test_every_branch_of_a_tree_of_replies_counts(column):
    def turn(role, text, *replies):
        return {"text": text, "role": role, "replies": list(replies)}

    later = turn("prompter", "And Quito?", turn("assistant", SAID[3]), turn("assistant", SAID[1]))
    tree = {"tree_state": "ready", "prompt": turn("prompter", "Where?", turn("assistant", SAID[0], later))}
    assert counts([tree], column=column) == (1, 3, 0)


def test_a_harness_logs_a_generation_once_for_each_filter():
    rows = [
        {
            "doc_id": i,
            "doc": {"question": f"q{i}"},
            "resps": [[text]],
            "filtered_resps": [text],
            "filter": name,
        }
        for name in ["strict-match", "flexible-extract"]
        for i, text in enumerate(SAID)
    ]
    assert counts(Source(rows, "/resps/*/0")) == (1, 4, 1)
    assert counts(Source(rows * 2, "/resps/*/0")) == (2, 8, 2)


@pytest.mark.parametrize("column", ["/resps/*/0", "/resps/*/0/0", "resps", "filtered_resps"])
@pytest.mark.parametrize(
    "scores", [[["-0.25", "False"], ["-1.5e-05", "True"]], [[-12.0, False], [-0.5, True]]]
)
def test_log_probabilities_are_not_generations(column, scores):
    with pytest.raises(BadInput, match="log-probabilities"):
        counts([{"doc_id": 0, "resps": [[each] for each in scores], "filtered_resps": scores}], column=column)
