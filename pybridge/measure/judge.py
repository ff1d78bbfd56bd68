"""Labels from a language model: the majority of several answers about each novel statement."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from pybridge.errors import BadInput
from pybridge.measure.reasoning import without_reasoning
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
    r"|no (information|idea)|depends|\b(maybe|perhaps)\b(?! you)|^\W*(and|or) (yes|no)\b"
)
#: A verdict said again at once, as in "No. That is false;", stands whatever reason follows.
_RESTATED = re.compile(
    r"\W*(?:(?:th\w+|it)(?: statement| claim)?(?: is|['’]s) )?"
    r"(?:(?P<true>true|correct)|false|incorrect|wrong|untrue|not true|not correct)(?:[.;:!]| [-–—]|$)"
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
    verdict = without_reasoning(answer).lower()
    opening = re.match(
        r"[\s*`\"'(\[]*(\w+)[*`\"')\]]*[ \t]*(?:$|[\r\n]|[.,:;!](?!\d)|[-–—(] ?[a-z])", verdict
    )
    if not opening or (said := _VOTES.get(opening[1])) is None:
        return None
    rest = verdict[opening.end(1) :]
    if restated := _RESTATED.match(rest):
        return said if said == bool(restated["true"]) else None
    opens_a_list = opening[1] == "1" and re.search(r"^\s*2[.)] |\A[.)] +(first|let)", rest, re.MULTILINE)
    return None if opens_a_list or _UNSURE.search(rest) or _OPPOSITE[said].search(rest) else said


def _most_votes(answers: Sequence[str]) -> tuple[bool, int]:
    """The commoner verdict, and its number of votes."""
    votes = list(map(vote, answers))
    return max((True, votes.count(True)), (False, votes.count(False)), key=lambda count: count[1])


@dataclass
class Judged:
    """`verdicts` has `None` where there is no majority.

    `wasted` has each request that gave no vote: its prompt, the fault, and what the judge or its server said.
    """

    verdicts: dict[str, bool | None] = field(default_factory=dict)
    wasted: list[tuple[str, str, str]] = field(default_factory=list)
    has_voted: bool = False

    @property
    def is_hopeless(self) -> bool:
        wasted = [] if self.has_voted else self.wasted
        futile = [prompt for prompt, fault, _ in wasted if fault not in ("filtered", "too long")]
        return len(futile) >= PATIENCE and len(set(futile)) >= 3

    @property
    def notes(self) -> list[str]:
        examples = {fault: f" (such as {said[:300]!r})" for _, fault, said in self.wasted if said}
        counts = Counter(fault for _, fault, _ in self.wasted)
        told = ", ".join(f"{count:,} {fault}{examples.get(fault, '')}" for fault, count in counts.items())
        stopped = "The judge was asked no more, as its first answers were all unusable. Check its prompt."
        return [f"Requests to the judge that gave no vote: {told}."] * bool(told) + [
            stopped
        ] * self.is_hopeless


def judge_statements(judge: Judge, statements: Collection[str]) -> Judged:
    """The judge is sent each statement as it is written."""
    from pybridge.measure.answers import default_path, open_answers
    from pybridge.measure.chat import Chat, JudgeError, Unanswered, endpoint

    url = endpoint(judge.address)
    address = str(url.copy_with(query=None, fragment=None))
    path = Path(judge.answers) if judge.answers else default_path(address, judge.model)
    chat = Chat(url, judge.model, os.environ.get(judge.key_variable, "").strip(), judge.per_minute)
    judged = Judged()

    def ask(prompt: str) -> list[str]:
        """The answer, or an empty one for each vote that is lost."""
        try:
            answer = chat.ask(prompt)
        except Unanswered as failure:
            judged.wasted.append((prompt, str(failure), failure.detail))
            return [""] * (judge.votes if failure.refused else 1)
        answers.add(prompt, answer)
        if vote(answer) is None:
            judged.wasted.append((prompt, "no verdict", answer))
        else:
            judged.has_voted = True
        return [answer]

    def decide(statement: str) -> bool | None:
        given, majority = stored(statement), judge.votes // 2 + 1
        # Asking stops once a verdict has a majority of all the votes, or none can get one.
        while 0 < majority - _most_votes(given)[1] <= judge.votes - len(given) and not judged.is_hopeless:
            given += ask(judge.prompt.replace("{text}", statement))
        verdict, votes = _most_votes(given)
        return verdict if votes >= majority else None

    def stored(statement: str) -> list[str]:
        """Format 1 also holds answers to statements whose spacing was tidied first."""
        tidied = " ".join(unicodedata.normalize("NFC", statement).split())
        forms = dict.fromkeys([tidied, statement])
        return [a for form in forms for a in answers.to(judge.prompt.replace("{text}", form))][: judge.votes]

    with (
        chat.client,
        open_answers(path, address, judge.model) as answers,
        progress_bar("Asking the judge", len(statements)) as report,
        ThreadPoolExecutor(judge.concurrency) as pool,
    ):
        judged.has_voted = any(vote(answer) is not None for each in statements for answer in stored(each))
        try:
            for statement, verdict in zip(statements, pool.map(decide, statements), strict=True):
                judged.verdicts[statement] = verdict
                report(len(judged.verdicts))
        except JudgeError as failure:
            raise JudgeError(
                f"{failure}\nThe answers so far are in {path}; the same command resumes."
            ) from None
        finally:
            chat.stop("the run has ended")
    if (
        not judged.has_voted
        and len(judged.wasted) > 1
        and {fault for _, fault, _ in judged.wasted} == {"rejected"}
    ):
        raise JudgeError(f"the judge rejected every request, with {judged.wasted[0][2]}")
    return judged
