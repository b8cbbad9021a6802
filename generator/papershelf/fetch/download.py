"""One careful HTTP request: timeouts, bounded retries, a bounded size."""

import http.client
import time
import urllib.error
import urllib.request
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from papershelf import __version__
from papershelf.core import limits
from papershelf.core.errors import ShelfError
from papershelf.core.progress import Progress
from papershelf.readers.decoding import too_large

TIMEOUT = 60
DEADLINE = 900
ATTEMPTS = 4
LONGEST_WAIT = 300
KEPT = "Nothing was changed."
_PASSING = (408, 429, 500, 502, 503, 504)


class Reply(NamedTuple):
    body: bytes | None
    """None when the file has not changed."""
    validators: dict[str, str]
    """The headers that ask, next time, whether it has."""


class Client:
    def __init__(self, pause: float = 0) -> None:
        """`pause` is the least time between two requests."""
        self._pause = pause
        self._not_before = 0.0
        self._progress = Progress()
        # Only http and https, also after a redirect.
        self._opener = urllib.request.OpenerDirector()
        for kind in ("Proxy", "HTTP", "HTTPS", "HTTPRedirect", "HTTPDefaultError", "Unknown"):
            self._opener.add_handler(getattr(urllib.request, f"{kind}Handler")())
        self._opener.add_handler(urllib.request.HTTPErrorProcessor())

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> Reply:
        for attempt in range(ATTEMPTS):
            time.sleep(max(0, self._not_before - time.monotonic()))
            wait = self._pause
            try:
                return self._request(url, headers or {})
            except urllib.error.HTTPError as error:
                if error.code == http.client.NOT_MODIFIED and headers:
                    return Reply(None, dict(headers))
                cause = f"the server answered {error.code} {error.reason}"
                wait = max(wait, _retry_after(error.headers.get("Retry-After", "")) or 2**attempt)
                if error.code not in _PASSING:
                    raise ShelfError(
                        url, cause, f"{KEPT} Check the address, or save the file with a browser."
                    ) from None
                if wait > LONGEST_WAIT:
                    raise ShelfError(url, f"{cause} and asks to wait {wait:.0f} s", f"{KEPT} Try later.") from None
            except (OSError, http.client.HTTPException, ValueError) as error:
                cause = f"the download failed: {getattr(error, 'reason', None) or error}"
                wait = max(wait, 2**attempt)
            finally:
                self._progress.clear()
                self._not_before = time.monotonic() + wait
        raise ShelfError(url, f"{cause}, {ATTEMPTS} times", f"{KEPT} Try later.")

    def _request(self, url: str, headers: Mapping[str, str]) -> Reply:
        request = urllib.request.Request(url, headers={"User-Agent": f"papershelf/{__version__}", **headers})
        deadline = time.monotonic() + DEADLINE
        with self._opener.open(request, timeout=TIMEOUT) as response:
            expected = response.length or 0
            body = bytearray()
            while expected <= limits.FILE_BYTES and len(body) <= limits.FILE_BYTES and (piece := response.read1(2**16)):
                body += piece
                self._progress.update("Downloading, kB", len(body) // 1000, expected // 1000)
                if time.monotonic() > deadline:
                    raise TimeoutError(f"it took over {DEADLINE} s")
            if max(expected, len(body)) > limits.FILE_BYTES:
                raise too_large(url)
            if len(body) < expected:
                raise ConnectionError(f"it was cut after {len(body):,} of {expected:,} bytes")
            validators = {
                "If-None-Match": response.headers["ETag"],
                "If-Modified-Since": response.headers["Last-Modified"],
            }
        return Reply(bytes(body), {name: value for name, value in validators.items() if value})


def _retry_after(value: str) -> float:
    try:
        return int(value) if value.isdecimal() else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0
