"""A client of the chat completions API that waits and retries as OpenAI documents it.

Timeouts, lost connections and the statuses 408, 409, 429 and 5xx are retried with exponential backoff, and
never before the time that the server asks for. A 429 that means the money has run out is not retried.
"""

import re
import threading
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from pybridge.errors import BadInput, InnovationError
from pybridge.measure.readers.nested import spoken

ATTEMPTS = 8
FIRST_BACKOFF = 0.5
LONGEST_WAIT = 600
_OUT_OF_CREDIT = re.compile("insufficient_quota|credit_balance_exhausted|(spend|usage|hard)_limit")
#: Faults of one statement, and not of the key, the model or the address.
_FILTERED = re.compile("content_filter|content_policy|invalid_prompt|data_inspection_failed|flagged")
_TOO_LONG = re.compile(
    "context_length_exceeded|maximum context length|string_above_max_length|exceed_context_size"
)
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


class JudgeError(InnovationError):
    """The judge gave no answer."""


class Unanswered(Exception):
    """This request has no answer, though others may. One that was `refused` is not worth repeating."""

    def __init__(self, reason: str, refused: bool) -> None:
        super().__init__(reason)
        self.refused = refused


class _Passing(JudgeError):
    """A failure that may pass."""


def endpoint(address: str) -> httpx.URL:
    """From the API's base address, or the full one. The message leaves it out, as it may hold a secret."""
    with suppress(httpx.InvalidURL):
        url = httpx.URL(address.strip())
        if url.scheme in ("http", "https") and url.host and not url.userinfo:
            return url.copy_with(
                path=url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
            )
    raise BadInput("the judge's address must look like https://host/v1, with no user name or password")


def requested_wait(headers: httpx.Headers) -> float:
    """The seconds before the server will take another request."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    with suppress(ValueError):
        return parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()
    resets = (
        re.findall(r"(\d+(?:\.\d+)?)(ms|s|m|h)", headers.get(f"x-ratelimit-reset-{budget}", ""))
        for budget in ("requests", "tokens")
        if headers.get(f"x-ratelimit-remaining-{budget}") == "0"
    )
    return max((sum(float(amount) * _SECONDS[unit] for amount, unit in parts) for parts in resets), default=0)


def _answer(choices: list[Any]) -> str:
    choice = choices[0] if choices else {}
    message, ending = choice.get("message") or {}, choice.get("finish_reason")
    if ending == "content_filter" or message.get("refusal"):
        raise Unanswered("filtered", refused=True)
    if ending in ("length", "max_tokens", "model_length", "error"):
        raise Unanswered("cut off", refused=False)
    if not (text := spoken(message.get("content")) or "").strip():
        raise Unanswered("empty", refused=False)
    return text


class Chat:
    """Threads may share it: a wait that the server asks of one holds for all."""

    def __init__(self, url: httpx.URL, model: str, key: str, per_minute: float | None) -> None:
        if not re.fullmatch(r"[!-~]*", key):
            raise BadInput("the judge's key holds a space or a character that is not ASCII")
        self._url, self._model, self._key = url, model, key
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {}, timeout=httpx.Timeout(600, connect=10)
        )
        self._spacing = 60 / per_minute if per_minute else 0
        self._next_turn = 0.0
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def stop(self) -> None:
        """Requests under way finish; no other starts."""
        self._stopped.set()

    def close(self) -> None:
        self._client.close()

    def ask(self, prompt: str) -> str:
        retrying = Retrying(
            retry=retry_if_exception_type(_Passing),
            wait=wait_random_exponential(multiplier=FIRST_BACKOFF, max=30),
            stop=stop_after_attempt(ATTEMPTS),
            sleep=self._sleep,
            reraise=True,
        )
        return retrying(self._ask_once, prompt)

    def _sleep(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise JudgeError("stopped")

    def _wait_for_turn(self) -> None:
        delay = 0.0
        while True:
            self._sleep(delay)
            with self._lock:
                delay = self._next_turn - time.monotonic()
                if delay <= 0:
                    self._next_turn = time.monotonic() + self._spacing
                    return
            if delay > LONGEST_WAIT + self._spacing:
                raise JudgeError(f"the judge asks for a wait of {delay / 60:.0f} minutes")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text

    def _ask_once(self, prompt: str) -> str:
        self._wait_for_turn()
        body = {"model": self._model, "messages": [{"role": "user", "content": prompt}]}
        try:
            response = self._client.post(self._url, json=body)
        except httpx.RequestError as error:
            raise _Passing(self._without_key(f"no reply from {self._url.host}: {error}")) from None
        with self._lock:
            self._next_turn = max(self._next_turn, time.monotonic() + requested_wait(response.headers))
        status = response.status_code
        if response.is_success:
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                return self._without_key(_answer(response.json()["choices"]))
        if status in (400, 403, 422) and _FILTERED.search(response.text):
            raise Unanswered("filtered", refused=True)
        if status == 413 or (status == 400 and _TOO_LONG.search(response.text)):
            raise Unanswered("too long", refused=True)
        # A refusal of the key may quote a part of it.
        detail = (
            "check the key" if status == 401 else " ".join(self._without_key(response.text).split())[:300]
        )
        passing = status in (408, 409, 429) or status >= 500
        if passing and not _OUT_OF_CREDIT.search(response.text):
            raise _Passing(f"the judge replied with status {status}: {detail}")
        raise JudgeError(f"the judge replied with status {status} and no answer: {detail}")
