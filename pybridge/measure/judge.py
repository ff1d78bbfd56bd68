"""Labels from a language model: the majority of several answers about each novel statement."""

import os
import re
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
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
    """The verdict that an answer opens with, if it stands alone: "1." counts, and "No idea" does not."""
    verdict = answer.rpartition("</think>")[2].lower()
    opening = re.match(
        r"[\s*`\"'(\[]*(\w+)[*`\"')\]]*[ \t]*(?:$|[\r\n]|[.,:;!](?!\d)|[-–—(] ?[a-z])", verdict
    )
    return _VOTES.get(opening[1]) if opening else None


def _lead(answers: Sequence[str]) -> int:
    votes = list(map(vote, answers))
    return votes.count(True) - votes.count(False)


def judge_statements(judge: Judge, statements: Collection[str]) -> dict[str, bool | None]:
    """Whether each is true; `None` where the answers that could be read are tied."""
    from pybridge.measure.answers import default_path, open_answers
    from pybridge.measure.chat import Chat, JudgeError, endpoint

    url = endpoint(judge.address)
    address = str(url.copy_with(query=None, fragment=None))
    path = Path(judge.answers) if judge.answers else default_path(address, judge.model)
    chat = Chat(url, judge.model, os.environ.get(judge.key_variable, "").strip(), judge.per_minute)
    verdicts: dict[str, bool | None] = {}
    failures: list[JudgeError] = []
    waiting, lock = iter(statements), Lock()

    def decide(statement: str) -> bool | None:
        prompt = judge.prompt.replace("{text}", statement)
        # Asking stops once the votes still to come could not change the majority.
        while len(given := answers.to(prompt)[: judge.votes]) < judge.votes:
            if abs(_lead(given)) > judge.votes - len(given):
                break
            answers.add(prompt, chat.ask(prompt))
        return _lead(given) > 0 if _lead(given) else None

    def work() -> None:
        while True:
            with lock:
                statement = next(waiting, None)
            if statement is None:
                return
            try:
                verdicts[statement] = decide(statement)
            except JudgeError as failure:
                failures.append(failure)
                return chat.stop()
            report(len(verdicts))

    with (
        closing(chat),
        open_answers(path, address, judge.model) as answers,
        progress_bar("Asking the judge", len(statements)) as report,
        ThreadPoolExecutor(judge.concurrency) as pool,
    ):
        try:
            for worker in [pool.submit(work) for _ in range(judge.concurrency)]:
                worker.result()
        finally:
            chat.stop()
    if failures:
        raise JudgeError(f"{failures[0]}\nThe answers so far are in {path}; the same command resumes.")
    return verdicts
