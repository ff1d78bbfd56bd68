"""Labels from a language model: the majority of several answers about each novel statement."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from pybridge.errors import BadInput
from pybridge.progress import progress_bar

DEFAULT_PROMPT = (
    "Is the statement between the markers true? Reply with 1 if it is and 0 if it is not, and nothing else.\n"
    "<statement>{text}</statement>"
)
KEY_VARIABLE = "INNOVATION_JUDGE_KEY"
_VOTES = {"1": True, "yes": True, "true": True, "0": False, "no": False, "false": False}
_UNSURE = re.compile(
    r"(can ?not|can.t|could ?n.t|could not|unable|not able|impossible|not possible|no way|hard|difficult)"
    r"( to| be| of)?( \w+ly)? (verif|confirm|determin|tell|say|know|check|assess|answer|help|assist|judg"
    r"|evaluat|establish|sure|certain|find)"
    r"|\bi (can ?not|can.t|won.t|do not|don.t|have no|am not|lack|am unable)|\bi.m (not|unable|sorry)"
    r"|not (sure|certain|clear|known|verifiable|enough)|unsure|uncertain|unclear|unknown|unverif|insufficient"
    r"|no (information|idea|evidence|record)|depends|\b(maybe|perhaps)\b|^\W*(and|or) (yes|no)\b"
)
#: Words after a verdict that say the opposite.
_OPPOSITE = {
    True: re.compile(r"\b(is|.s) (false|incorrect|wrong|untrue|not (true|correct))\b"),
    False: re.compile(r"(\bis|['’]s) (true|correct)\W*$"),
}
#: A judge is asked no more if its first answers, this many about three statements or more, are all unusable.
PATIENCE = 10


@dataclass(frozen=True)
class Judge:
    """A model behind an OpenAI-compatible `address`, such as `https://host/v1`.

    The key is read from the environment variable `key_variable`. `answers` is the file that keeps them.
    """

    address: str
    model: str
    prompt: str = DEFAULT_PROMPT
    votes: int = 5
    key_variable: str = KEY_VARIABLE
    answers: str | os.PathLike[str] | None = None
    concurrency: int = 4
    per_minute: float | None = None

    def __post_init__(self) -> None:
        from pybridge.measure.chat import endpoint

        endpoint(self.address)
        if not self.model:
            raise BadInput("a judge needs a model: pass --judge-model")
        if "{text}" not in self.prompt:
            raise BadInput("the judge's prompt must have {text} where the statement goes")
        if self.votes < 1 or self.votes % 2 == 0:
            raise BadInput("the number of votes must be odd and positive, so that there is a majority")
        if not 1 <= self.concurrency <= 100 or not (self.per_minute is None or self.per_minute > 0):
            raise BadInput("the judge's concurrency must be from 1 to 100, and its rate above 0")
        if self.key_variable != KEY_VARIABLE and self.key_variable not in os.environ:
            # Not named, in case the user gave the key itself.
            raise BadInput("the environment variable that --judge-key-variable names is not set")


def vote(answer: str) -> bool | None:
    """The verdict that an answer opens with, unless it goes on to doubt or deny it. "No idea" has none."""
    verdict = answer.rpartition("</think>")[2].lower()
    opening = re.match(
        r"[\s*`\"'(\[]*(\w+)[*`\"')\]]*[ \t]*(?:$|[\r\n]|[.,:;!](?!\d)|[-–—(] ?[a-z])", verdict
    )
    if not opening or (said := _VOTES.get(opening[1])) is None:
        return None
    rest = verdict[opening.end(1) :]
    opens_a_list = opening[1] == "1" and re.search(r"^\s*2[.)] |\A[.)] +(first|let)", rest, re.MULTILINE)
    return None if opens_a_list or _UNSURE.search(rest) or _OPPOSITE[said].search(rest) else said


def _lead(answers: Sequence[str]) -> int:
    votes = list(map(vote, answers))
    return votes.count(True) - votes.count(False)


@dataclass
class Judged:
    """`verdicts` has `None` where the usable answers are tied. `wasted` counts the others, by their fault."""

    verdicts: dict[str, bool | None] = field(default_factory=dict)
    wasted: Counter[str] = field(default_factory=Counter)
    has_voted: bool = False
    asked: set[str] = field(default_factory=set)
    example: str = ""

    @property
    def is_hopeless(self) -> bool:
        return (
            not self.has_voted
            and len(self.asked) >= 3
            and sum(self.wasted[why] for why in ("no verdict", "cut off", "empty")) >= PATIENCE
        )

    @property
    def notes(self) -> list[str]:
        counts = ", ".join(f"{count:,} {why}" for why, count in self.wasted.items())
        notes = [f"Requests to the judge that gave no vote: {counts}."] * bool(counts)
        example = f", such as {self.example[:80]!r}" * bool(self.example)
        stopped = (
            f"The judge was asked no more, as its first answers were all unusable{example}. Check its prompt."
        )
        return notes + [stopped] * self.is_hopeless


def judge_statements(judge: Judge, statements: Collection[str]) -> Judged:
    """The judge is sent each statement as it is written."""
    from pybridge.measure.answers import default_path, open_answers
    from pybridge.measure.chat import Chat, JudgeError, Unanswered, endpoint

    url = endpoint(judge.address)
    address = str(url.copy_with(query=None, fragment=None))
    path = Path(judge.answers) if judge.answers else default_path(address, judge.model)
    chat = Chat(url, judge.model, os.environ.get(judge.key_variable, "").strip(), judge.per_minute)
    judged = Judged()
    failures: list[JudgeError] = []
    waiting, lock = iter(statements), Lock()

    def ask(prompt: str) -> str:
        judged.asked.add(prompt)
        try:
            answer = chat.ask(prompt)
        except Unanswered as failure:
            with lock:
                judged.wasted[str(failure)] += 1
            raise
        answers.add(prompt, answer)
        with lock:
            if vote(answer) is None:
                judged.wasted["no verdict"] += 1
                judged.example = answer
            else:
                judged.has_voted = True
        return answer

    def decide(statement: str) -> bool | None:
        prompt, given = judge.prompt.replace("{text}", statement), stored(statement)
        # Asking stops once the votes still to come could not change the majority.
        while abs(_lead(given)) <= judge.votes - len(given) > 0 and not judged.is_hopeless:
            try:
                given.append(ask(prompt))
            except Unanswered as failure:
                given += [""] * (judge.votes if failure.refused else 1)
        return _lead(given) > 0 if _lead(given) else None

    def stored(statement: str) -> list[str]:
        """Format 1 also holds answers to statements whose spacing was tidied first."""
        tidied = " ".join(unicodedata.normalize("NFC", statement).split())
        forms = dict.fromkeys([tidied, statement])
        return [a for form in forms for a in answers.to(judge.prompt.replace("{text}", form))][: judge.votes]

    def work() -> None:
        while True:
            with lock:
                statement = next(waiting, None)
            if statement is None:
                return
            try:
                judged.verdicts[statement] = decide(statement)
            except JudgeError as failure:
                failures.append(failure)
                return chat.stop()
            report(len(judged.verdicts))

    with (
        closing(chat),
        open_answers(path, address, judge.model) as answers,
        progress_bar("Asking the judge", len(statements)) as report,
        ThreadPoolExecutor(judge.concurrency) as pool,
    ):
        judged.has_voted = any(vote(answer) is not None for each in statements for answer in stored(each))
        try:
            for worker in [pool.submit(work) for _ in range(judge.concurrency)]:
                worker.result()
        finally:
            chat.stop()
    if failures:
        raise JudgeError(f"{failures[0]}\nThe answers so far are in {path}; the same command resumes.")
    return judged
