import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from pybridge.cli import main
from pybridge.measure import chat, export
from pybridge.measure.encoder import DEFAULT_MODEL


@pytest.fixture(autouse=True)
def receipts(tmp_path, monkeypatch):
    """Keeps the record of the files written out of the user's cache."""
    monkeypatch.setattr(export, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def samples(monkeypatch):
    """Works in the folder of small made-up inputs."""
    monkeypatch.chdir(Path(__file__).parent / "fixtures" / "inputs")


@pytest.fixture
def measured(run):
    def measured(*arguments, **options):
        result = run(*arguments, "--json", **options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return measured


@pytest.fixture
def run():
    return lambda *arguments, **options: CliRunner().invoke(
        main, ["measure", *map(str, arguments)], **options
    )


class Handler(BaseHTTPRequestHandler):
    """Plays the server's script, and then calls a statement true if it mentions water."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = body["messages"][0]["content"]
        request = {"path": self.path, "key": self.headers["Authorization"], "time": time.monotonic()}
        self.server.requests.append(request | {"model": body["model"], "prompt": prompt})
        verdict = {"choices": [{"message": {"content": str(int("water" in prompt))}}]}
        reply = self.server.script.pop(0) if self.server.script else (200, {}, verdict)
        if reply is None:
            return
        status, headers, content = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script = [], []
        server.address = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("INNOVATION_JUDGE_KEY", "sk-test-0123456789")
    monkeypatch.setattr(chat, "FIRST_BACKOFF", 0.001)
    with serving() as server:
        yield server


@pytest.fixture
def proxy(monkeypatch):
    """A second server, which the environment names as the proxy for every address."""
    with serving() as proxy:
        for name in ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"]:
            monkeypatch.setenv(name, proxy.address.removesuffix("/v1"))
        for name in ["NO_PROXY", "no_proxy"]:
            monkeypatch.delenv(name, raising=False)
        yield proxy


@pytest.fixture(scope="session")
def model_folder():
    hub = pytest.importorskip("huggingface_hub")
    pytest.importorskip("onnxruntime")
    try:
        return hub.snapshot_download(DEFAULT_MODEL, allow_patterns=["*.json", "onnx/model.onnx"])
    except OSError:
        pytest.skip("the model hub cannot be reached")
