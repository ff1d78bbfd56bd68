"""A client of the chat completions API that waits and retries as OpenAI documents it.

Timeouts, lost connections and the statuses 408, 409, 429 and 5xx are retried with exponential backoff, and
never before the time that the server asks for. A 429 that means the money has run out is not retried.
A gateway such as OpenRouter may give the status inside a body of status 200.
"""

import re
import socket
import threading
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from pybridge.errors import BadInput, InnovationError
from pybridge.measure.readers.nested import spoken

ATTEMPTS = 8
FIRST_BACKOFF = 0.5
LONGEST_WAIT = 600
_OUT_OF_CREDIT = re.compile("insufficient_quota|credit.balance|(spend|usage|hard)_limit")
#: Errors that are surely about one statement, and not about the key, the model or the address.
_FAULTS_OF_A_TEXT = {
    "filtered": re.compile("(?i)content.?(filter|policy|management)|invalid_prompt|data_inspection|flagged"),
    "too long": re.compile("(?i)(?<!took )too (long|large)|context.(length|size|window)|max(imum)?.length"),
}
_ERROR_IN_BODY = re.compile(r'''"error"\s*:\s*(\{\s*"|"[^"])|"(object|type)"\s*:\s*"error"''')
_STATUS_IN_BODY = re.compile(r'"(?:code|status|status_?code)"\s*:\s*"?([45]\d\d)\b', re.IGNORECASE)
_BUSY = re.compile("(?i)rate.?limit|too many requests|overloaded|resource.exhausted|server_error")
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


class JudgeError(InnovationError):
    """The judge gave no answer."""


class Unanswered(Exception):
    """This request has no answer, though others may. One that was `refused` is not worth repeating."""

    def __init__(self, reason: str, refused: bool, detail: str = "") -> None:
        super().__init__(reason)
        self.refused, self.detail = refused, detail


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


def is_local(host: str) -> bool:
    """Whether it is this machine or on a private network, so that no proxy should see what is sent to it."""
    if re.fullmatch(r"(.*\.)?localhost\.?", host):
        return True
    with suppress(OSError, ValueError):
        return not any(ip_address(found[4][0]).is_global for found in socket.getaddrinfo(host, None))
    return False


def _status(response: httpx.Response) -> int:
    """An error that comes with status 200 and names no other is taken for a 429 or a 400, by its words."""
    if response.is_success and (inner := _STATUS_IN_BODY.search(response.text)):
        return int(inner[1])
    if response.is_success and _ERROR_IN_BODY.search(response.text):
        return 429 if _BUSY.search(response.text) else 400
    return response.status_code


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
    if ending in ("content_filter", "refusal") or message.get("refusal"):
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
        self.client = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(600, connect=10),
            # Given a transport, httpx takes no proxy from the environment.
            transport=httpx.HTTPTransport() if is_local(url.host) else None,
        )
        self._spacing = 60 / per_minute if per_minute else 0
        self._next_turn = 0.0
        self._lock = threading.Lock()
        self._stopped, self._cause = threading.Event(), ""

    def stop(self, cause: str) -> None:
        """Requests under way finish. Any other fails, with this cause."""
        self._cause = cause
        self._stopped.set()

    def ask(self, prompt: str) -> str:
        retrying = Retrying(
            retry=retry_if_exception_type(_Passing),
            wait=wait_random_exponential(multiplier=FIRST_BACKOFF, max=30),
            stop=stop_after_attempt(ATTEMPTS),
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return retrying(self._ask_once, prompt)
        except JudgeError as failure:
            self.stop(str(failure))
            raise

    def _sleep(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise JudgeError(self._cause)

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
            response = self.client.post(self._url, json=body)
        except httpx.RequestError as error:
            raise _Passing(self._without_key(f"no reply from {self._url.host}: {error}")) from None
        with self._lock:
            self._next_turn = max(self._next_turn, time.monotonic() + requested_wait(response.headers))
        status = _status(response)
        if status < 300:
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                return self._without_key(_answer(response.json()["choices"]))
        raise self._failure(status, response.text)

    def _failure(self, status: int, body: str) -> Exception:
        # A refusal of the key may quote a part of it.
        detail = "check the key" if status == 401 else " ".join(self._without_key(body).split())[:300]
        if not _OUT_OF_CREDIT.search(body):
            faults = [fault for fault, sign in _FAULTS_OF_A_TEXT.items() if sign.search(body)]
            if status == 413 or (faults and status in (400, 403, 422, 429, 451, 500)):
                return Unanswered(faults[0] if faults else "too long", refused=True)
            if status in (400, 422, 451):
                return Unanswered("rejected", refused=True, detail=f"status {status}: {detail}")
            if status in (408, 409, 429) or status >= 500:
                return _Passing(f"the judge replied with status {status}: {detail}")
        return JudgeError(f"the judge replied with status {status} and no answer: {detail}")
