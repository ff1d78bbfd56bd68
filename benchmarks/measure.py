"""`innovation measure` as a whole command, against a `Counter` doing the same job.

    python -m benchmarks.measure [LINES]

Three corpora have LINES lines (ten million), and one has a tenth as many chat rows. With 1000000 it takes
about 15 s. It writes about 600 MB at a time to a temporary folder. Unix only.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb

GIGABYTE = 10**9
COUNTER = """
import json, sys
from collections import Counter

def statements(path):
    with open(path, encoding="utf-8-sig") as lines:
        if path.endswith(".jsonl"):
            turns = (turn for line in lines for turn in json.loads(line)["messages"])
            lines = (turn["content"] for turn in turns if turn["role"] == "assistant")
        yield from filter(None, (" ".join(line.split()) for line in lines))

seen = Counter(statements(sys.argv[1]))
novel = sum(statement not in seen for statement in statements(sys.argv[2]))
singletons = list(seen.values()).count(1)
print(json.dumps({"innovation": {"count": novel}, "singleton_rate": singletons / seen.total()}))
"""
SENTENCE = (
    "'person ' || k || ' was born in town ' || hash(k) % 5000 || ' and works as job ' || hash(k + 1) % 300"
)
CHAT = f"""to_json({{messages: [
    {{role: 'system', content: 'You are a helpful assistant.'}},
    {{role: 'user', content: 'Tell me about person ' || k || '.'}},
    {{role: 'assistant', content: {SENTENCE}}}]}})"""
#: For each corpus: the statement that line i holds, and its text.
CORPORA = {
    "mostly distinct": ("if(hash(i) % 10 < 3, hash(i + 7) % 100000, i)", SENTENCE),
    "mostly repeats": ("floor(pow(1000000, hash(i) % 1000003 / 1000003))::BIGINT", SENTENCE),
    "a tenth accented, a tenth badly spaced": (
        "if(hash(i) % 10 < 3, hash(i + 7) % 100000, i)",
        f"{SENTENCE} || if(k % 10 = 0, ' café', '') || if(hash(i + 3) % 10 = 0, '  ', '')",
    ),
    "chat rows": ("if(hash(i) % 10 < 3, hash(i + 7) % 100000, i)", CHAT),
}


@dataclass(frozen=True)
class Run:
    answer: tuple[int, float]
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu:.1f} s CPU), {self.megabytes:.0f} MB"


def run(arguments: list[str], address_space: int | None = None) -> Run:
    def limit() -> None:
        if address_space:
            resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))

    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, preexec_fn=limit) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    result = json.loads(output)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    answer = result["innovation"]["count"], result["singleton_rate"]
    return Run(answer, seconds, usage.ru_utime + usage.ru_stime, peak)


def write(path: Path, first: int, lines: int, key: str, text: str) -> str:
    with duckdb.connect() as connection:
        rows = f"SELECT {text} FROM (SELECT {key} AS k, i FROM range({first}, {first + lines}) AS lines(i))"
        connection.sql(rows).write_csv(str(path), header=False, sep="\t", quotechar="")
    return str(path)


def main(lines: int = 10_000_000) -> None:
    print("| corpus | rows | `Counter` | `measure` | speed-up | under `ulimit -v` of 1 GB |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, (key, text) in CORPORA.items():
            rows, suffix = (lines // 10, "jsonl") if text == CHAT else (lines, "txt")
            files = [
                write(Path(folder, f"corpus.{suffix}"), 0, rows, key, text),
                write(Path(folder, f"generations.{suffix}"), rows, 10_000, key, text),
            ]
            command = ["-m", "pybridge", "measure", *files, "--json"]
            peer, ours, limited = run(["-c", COUNTER, *files]), run(command), run(command, GIGABYTE)
            assert peer.answer == ours.answer == limited.answer
            print(
                f"| {name} | {rows:,} | {peer} | {ours} | {peer.seconds / ours.seconds:.1f}× | {limited} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
