import json
import time
from pathlib import Path

import httpx
import pytest

from pybridge.errors import BadInput, InnovationError
from pybridge.measure import Audit, Judge, chat, measure
from pybridge.measure.answers import open_answers
from pybridge.measure.judge import PATIENCE, judge_statements, vote

KEY = "sk-test-0123456789"


def answer(text, **more):
    return 200, {}, {"choices": [{"message": {"role": "assistant", "content": text}, **more}]}


@pytest.fixture
def ask(server, tmp_path):
    def ask(*statements, **options):
        options = {"answers": tmp_path / "answers.jsonl", "concurrency": 1, "votes": 1} | options
        return judge_statements(Judge(server.address, "m", **options), statements).verdicts

    return ask


def test_the_command_sends_only_novel_statements_and_pays_once(server, run, write, tmp_path):
    files = (
        write("corpus.txt", "seen\n"),
        write("generations.txt", "seen\nwater is wet\nfire is wet\nfire is wet\n"),
    )
    options = ["--judge", server.address, "--judge-model", "m", "--judge-answers", tmp_path / "answers.jsonl"]
    first, second = run(*files, *options), run(*files, *options, "--json")
    assert "2/4 = 0.5" in first.stdout
    assert "model-labelled by m" in first.stdout
    assert json.loads(second.stdout)["hallucination"]["count"] == 2
    assert len(server.requests) == 2 * 3
    assert {(r["path"], r["key"], r["model"]) for r in server.requests} == {
        ("/v1/chat/completions", f"Bearer {KEY}", "m")
    }
    assert not any("seen" in request["prompt"] for request in server.requests)


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [("0 1 1 0 1", True), ("0 1 0 0", False), ("? ? 0 0 0", False), ("? ? 0 ?", None), ("1 1 ? 0 ?", None)],
)
def test_a_verdict_needs_a_majority_of_the_votes_asked_for(server, ask, answers, verdict):
    server.script = [answer(text) for text in answers.split()]
    assert ask("x", votes=5) == {"x": verdict}
    assert len(server.requests) == len(answers.split())


def test_votes():
    assert all(
        vote(text) is True for text in ["1", " **1**\n", "Yes, it is.", "<think>0?</think>\nTrue", "1."]
    )
    assert all(vote(text) is False for text in ["0", "No.", "0 - it is not", '"0"'])
    assert all(vote(text) is None for text in ["", "10", "0.5", "No idea", "1 or 0", "It is not true"])


def test_passing_failures_are_retried_no_sooner_than_asked(server, ask):
    server.script = [(429, {"Retry-After": "0.3"}, {}), (503, {}, {}), None, (408, {}, {})]
    assert ask("water") == {"water": True}
    assert len(server.requests) == 5
    assert server.requests[1]["time"] - server.requests[0]["time"] >= 0.3


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": "1500", "retry-after": "2"}, 1.5),
        ({"x-ratelimit-remaining-tokens": "0", "x-ratelimit-reset-tokens": "6m0.5s"}, 360.5),
        ({"x-ratelimit-remaining-requests": "9", "x-ratelimit-reset-requests": "20ms"}, 0),
        ({"retry-after": "soon"}, 0),
    ],
)
def test_the_wait_that_headers_ask_for(headers, seconds):
    assert chat.requested_wait(httpx.Headers(headers)) == seconds


def test_requests_can_be_paced(ask):
    start = time.monotonic()
    ask("a", "b", "c", "d", per_minute=600, concurrency=4)
    assert time.monotonic() - start >= 0.3


@pytest.mark.parametrize(
    ("failure", "requests", "cause"),
    [
        ((429, {}, {"error": {"code": "insufficient_quota"}}), 1, "insufficient_quota"),
        ((429, {"Retry-After": "7200"}, {}), 1, "120 minutes"),
        ((401, {}, {"error": {"message": f"Incorrect key {KEY[:12]}***"}}), 1, "check the key"),
        ((404, {}, {"error": {"message": f"you sent {KEY}"}}), 1, r"you sent \[key\]"),
        ((307, {"Location": "/elsewhere"}, {}), 1, "status 307"),
        ((200, {}, {"detail": "hello"}), 1, "no answer"),
        ((500, {}, {}), chat.ATTEMPTS, "status 500"),
    ],
)
def test_a_failure_keeps_the_answers_and_hides_the_key(server, ask, tmp_path, failure, requests, cause):
    server.script = [answer(f"1, said to {KEY}"), *[failure] * requests]
    with pytest.raises(InnovationError, match=cause) as raised:
        ask("a", "b")
    assert KEY[:12] not in str(raised.value) + (tmp_path / "answers.jsonl").read_text()
    assert len(server.requests) == 1 + requests
    assert ask("a", "b") == {"a": True, "b": False}
    assert len(server.requests) == 2 + requests


def test_no_other_key_is_sent_unless_named(server, ask, monkeypatch):
    monkeypatch.delenv("INNOVATION_JUDGE_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "other")
    ask("a")
    ask("b", key_variable="OPENAI_API_KEY")
    assert [request["key"] for request in server.requests] == [None, "Bearer other"]


def test_a_line_cut_short_loses_no_other(server, ask, tmp_path):
    ask("a")
    with (tmp_path / "answers.jsonl").open("a") as stream:
        stream.write('{"address": "ht')
    ask("a", "b")
    ask("a", "b")
    assert len(server.requests) == 2


def test_another_file_is_left_alone(ask, write):
    path = write("notes.txt", "mine")
    with pytest.raises(BadInput, match="left alone"):
        ask("a", answers=path)
    assert path.read_text() == "mine"


def test_answers_of_format_1_open(write):
    path = write("answers.jsonl", (Path(__file__).parent / "fixtures" / "answers-1.jsonl").read_bytes())
    with open_answers(path, "https://judge.example/v1/chat/completions", "m") as answers:
        assert answers.to("Is é true?") == ["1", "No."]


@pytest.mark.parametrize(
    "options", [{"votes": 4}, {"prompt": "True?"}, {"key_variable": KEY}, {"concurrency": 0}]
)
def test_bad_settings_send_nothing(server, ask, options):
    with pytest.raises(BadInput) as raised:
        ask("a", **options)
    assert KEY not in str(raised.value)
    assert not server.requests


@pytest.fixture
def judge(server, tmp_path):
    return lambda **options: Judge(
        server.address, "m", "{text}", answers=tmp_path / "answers.jsonl", **options
    )


def test_the_judge_gets_each_original(server, judge):
    texts = ["The pond froze at -5.5 C.", "The pond froze at 55 C", "Two\n  lines"]
    measure(["a"], texts, judge=judge(votes=1), ignore_case=True, ignore_punctuation=True)
    assert sorted(request["prompt"] for request in server.requests) == sorted(texts)


@pytest.mark.parametrize(
    "text",
    [
        *("No, I cannot verify this statement.", "No. I don’t know.", "0 - this cannot be determined"),
        *(
            "Yes, this statement is false.",
            "No, that's true.",
            "Yes, and no",
            "False: there is not enough context",
        ),
        *("1. First, recall the date.", "No, I'm not able to.", "True, perhaps"),
    ],
)
def test_a_hedged_answer_is_no_vote(text):
    assert vote(text) is None


def test_a_reason_does_not_spoil_a_vote():
    assert [
        vote("No, the correct year is 1990."),
        vote("No, it cannot be true."),
        vote("Yes, it is true."),
    ] == [False, False, True]


def test_a_judge_that_never_votes_is_soon_dropped_and_gives_no_rate(server, judge):
    server.script = [answer("Let me think.")] * 500
    result = measure(["a"], [f"b{i}" for i in range(100)], judge=judge(concurrency=1))
    assert (len(server.requests), result.hallucination) == (PATIENCE, None)
    assert "Let me think." in str(result)
    assert "No hallucination rate" in str(result)


@pytest.mark.parametrize(
    "reply",
    [
        (400, {}, {"error": {"code": "content_filter"}}),
        (400, {}, {"error": {"code": "context_length_exceeded"}}),
        (200, {}, {"choices": [{"message": {"role": "assistant"}, "finish_reason": "content_filter"}]}),
        (200, {}, {"choices": [{"message": {"content": None, "refusal": "No."}}]}),
        (400, {}, {"object": "error", "message": "The prompt has 9000 tokens.", "code": 400}),
        (400, {}, {"error": {"code": 400, "message": "Request blocked.", "status": "INVALID_ARGUMENT"}}),
        (413, {}, {}),
        (422, {}, {"error": "Input validation error", "error_type": "validation"}),
        (200, {}, {"error": {"code": 403, "message": "Your input was flagged"}}),
        (200, {}, {"choices": []}),
        answer(None),
        answer("0", finish_reason="length"),
    ],
)
def test_a_statement_with_no_answer_stops_nothing_and_is_not_stored(server, ask, reply):
    server.script = [reply]
    assert ask("water", "b") == {"water": None, "b": False}
    assert ask("water", "b") == {"water": True, "b": False}
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "body",
    [
        {"error": {"code": 429, "message": "Provider returned error", "metadata": {}}, "user_id": "u"},
        {"error": {"message": "Rate limit reached", "type": "tokens", "code": "rate_limit_exceeded"}},
        {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}},
        {"choices": [{"finish_reason": "error", "error": {"code": 502, "message": "Upstream failed"}}]},
    ],
)
def test_a_passing_failure_inside_a_status_200_is_retried(server, ask, body):
    server.script = [(200, {}, body)]
    assert (ask("water"), len(server.requests)) == ({"water": True}, 2)


def test_an_answer_that_speaks_of_an_error_is_an_answer(server, ask):
    server.script = [answer('Yes. It returns {"error": {"code": 404}}.', error=None)]
    assert ask("a") == {"a": True}


def test_a_rejected_text_is_unlabelled_on_every_run_and_the_reason_is_shown(server, judge):
    for _ in range(2):
        server.script = [(400, {}, {"error": {"message": f"No such input for {KEY}"}})]
        result = measure(["a"], ["x", "x", "x", "y", "z"], judge=judge(concurrency=1))
        assert (result.hallucination.count, result.hallucination.unlabelled) == (2, 3)
        assert "No such input for [key]" in result.notes[0]


def test_a_judge_that_rejects_everything_is_an_error(server, judge):
    server.script = [(400, {}, {"error": {"message": "Unknown model m"}})] * 50
    with pytest.raises(InnovationError, match="Unknown model m"):
        measure(["a"], [f"b{i}" for i in range(50)], judge=judge(concurrency=1))
    assert len(server.requests) == PATIENCE


def test_the_cause_of_a_failure_is_told_whichever_request_met_it(server, ask):
    server.script = [(503, {}, {}), (503, {}, {}), (401, {}, {})]
    with pytest.raises(InnovationError, match="check the key"):
        ask(*"abcdefgh", concurrency=4)


def test_one_dissenting_vote_decides_nothing(server, judge):
    said = ["Yes.", *["No. That is false; there is no record of it."] * 3]
    server.script = list(map(answer, said)) * 3
    false = measure(["a"], ["x", "y", "z"], judge=judge(concurrency=1)).hallucination
    assert (false.count, false.total) == (3, 3)


def test_stored_answers_are_counted_by_the_majority_too(server, ask, tmp_path):
    with open_answers(tmp_path / "answers.jsonl", server.address + "/chat/completions", "m") as answers:
        for text in ["Hard to say.", "Hard to say.", "Yes.", "Hard to say.", "Hard to say."]:
            answers.add("a", text)
    assert (ask("a", votes=5, prompt="{text}"), server.requests) == ({"a": None}, [])


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_local_judge_is_reached_without_the_proxy(server, proxy, ask, host):
    server.address = server.address.replace("127.0.0.1", host)
    assert ask("water") == {"water": True}
    assert (len(server.requests), proxy.requests) == (1, [])


def test_any_other_judge_is_reached_through_the_proxy(server, proxy, ask, monkeypatch):
    monkeypatch.setattr(chat, "is_local", lambda host: False)
    ask("water")
    assert (server.requests, len(proxy.requests)) == ([], 1)


@pytest.mark.parametrize(
    ("address", "is_local"),
    [("127.0.0.2", True), ("::1", True), ("0.0.0.0", True), ("192.168.1.5", True), ("2000::1", False)],
)
def test_a_host_is_local_by_its_address(monkeypatch, address, is_local):
    monkeypatch.setattr(chat.socket, "getaddrinfo", lambda *_: [(0, 0, 0, "", (address, 0))])
    assert chat.is_local("judge.example") == is_local


def test_a_sheet_is_written_beside_a_judge(judge, tmp_path):
    result = measure(["a"], ["water", "x"], judge=judge(), audit=Audit(5, sheet=tmp_path / "audit.csv"))
    assert (result.hallucination.count, (tmp_path / "audit.csv").read_text().count("\n")) == (1, 3)
    assert "audit.csv" in str(result)


def test_the_judge_sees_the_dialogue_and_no_system_prompt_or_reasoning(server, judge):
    said = [
        ("system", "secret"),
        ("user", "Is ice hot?"),
        ("tool", "secret"),
        ("assistant", "<think>Hm</think>Yes"),
    ]
    measure(["a"], [{"messages": [{"role": r, "content": c} for r, c in said]}], judge=judge(votes=1))
    assert [request["prompt"] for request in server.requests] == ["Is ice hot?\nYes"]


def test_an_answer_in_parts(server, ask):
    server.script = [answer([{"type": "thinking", "thinking": "0?"}, {"type": "text", "text": "1"}])]
    assert ask("a") == {"a": True}


def test_answers_of_format_1_are_used_unless_empty(server, ask, write):
    stored = {"a b": "1", "parts": "[{'type': 'text', 'text': '1'}]", "water": ""}
    judge = {"address": server.address + "/chat/completions", "model": "m"}
    lines = [{"kind": "innovation judge answers", "format": 1}]
    lines += [judge | {"prompt": prompt, "answer": text} for prompt, text in stored.items()]
    write("answers.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    assert set(ask(" a\nb", "parts", "water", prompt="{text}").values()) == {True}
    assert [request["prompt"] for request in server.requests] == ["water"]


def test_an_audit_sends_only_its_sample(server, judge):
    result = measure(["a"], [f"b{i}" for i in range(100)], judge=judge(votes=1), audit=7)
    assert {request["prompt"] for request in server.requests} == {each.text for each in result.audit.sample}
    assert (len(server.requests), result.hallucination.count) == (7, 7)
