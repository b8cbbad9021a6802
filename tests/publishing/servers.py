"""A loopback server that answers as arXiv's API does, or with files, and can be told to fail."""

import hashlib
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support import paper

FEED = (
    '<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom" '
    'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom">'
    "<opensearch:totalResults>{}</opensearch:totalResults>{}</feed>"
)


def entry(number, day, version=1, **fields):
    one = paper(number, **fields)
    authors = "".join(f"<author><name>{name}</name></author>" for name in one["authors"])
    return day, (
        f"<entry><id>http://arxiv.org/abs/2601.{number:05}v{version}</id><title>{one['title']}</title>"
        f"<summary>{one['abstract']}</summary><published>{day}T09:00:00Z</published>{authors}"
        '<arxiv:primary_category term="cs.LG"/></entry>'
    )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, dict(self.headers)))
        fault = server.faults.pop(0) if server.faults else None
        if isinstance(fault, int):
            return self.reply(b"Busy", fault, {"Retry-After": "1"})
        if fault == "page":
            return self.reply(b"<!DOCTYPE html><html><p>Maintenance")
        body = server.files.get(self.path) if self.path in server.files else self.feed(fault)
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        if self.headers["If-None-Match"] == tag:
            return self.reply(b"", 304)
        return self.reply(body, 200, {"ETag": tag}, cut=fault == "cut")

    def feed(self, fault):
        query = {key: values[0] for key, values in parse_qs(urlsplit(self.path).query).items()}
        first, last = re.search(r"submittedDate:\[(\d{8})\d{4} TO (\d{8})", query["search_query"]).groups()
        found = [xml for day, xml in sorted(self.server.entries.values()) if first <= day.replace("-", "") <= last]
        size = {"short": 1, "stuck": 1, "empty": 0, "none": 0}.get(fault, int(query["max_results"]))
        page = found[0 if fault == "stuck" else int(query["start"]) :][:size]
        return FEED.format(0 if fault == "none" else len(found), "".join(page)).encode()

    def reply(self, body, status=200, headers=None, cut=False):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass


@contextmanager
def replaying():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.entries, server.files, server.faults, server.requests = {}, {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
