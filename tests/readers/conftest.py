import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import openpyxl
import pytest


@pytest.fixture(autouse=True)
def _no_public_host(tmp_path, monkeypatch):
    monkeypatch.setenv("LNCGRAPH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LNCGRAPH_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def write(tmp_path):
    """Write text or bytes, or a workbook from a dict of sheets, and return the path."""

    def write(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path)
        self.server.requests.append(path)
        answers = self.server.answers.get(path, [404])
        answer = answers.pop(0) if answers[1:] else answers[0]
        if isinstance(answer, int):
            return self.send_error(answer)
        body, length = answer if isinstance(answer, tuple) else (answer, len(answer))
        self.send_response(200)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """A loopback host. `answers[path]` lists its replies: a status, a body, or a body and a false length."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as host:
        host.answers, host.requests, host.url = {}, [], f"http://127.0.0.1:{host.server_port}"
        thread = threading.Thread(target=host.serve_forever, args=(0.01,))
        thread.start()
        yield host
        host.shutdown()
        thread.join()
