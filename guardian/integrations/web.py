"""One HTTP request. A failure never quotes the library, which would quote the address."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import truststore

from guardian import __version__

AGENT = f"intent-guardian/{__version__}"

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    body: bytes


class NoResponse(Exception):
    """`cause` is the system's own error, if there was one. Its `strerror` holds no address."""

    def __init__(self, kind: Literal["address", "trust", "reach"], cause: OSError | None) -> None:
        self.kind, self.cause = kind, cause


def trust_the_system() -> None:
    """An employer's own authority is known only to it, and an installer's Python knows no other.

    Call it before importing `requests`, some versions of which settle whom to trust at once.
    """
    truststore.inject_into_ssl()


def request(
    url: str,
    headers: Mapping[str, str],
    *,
    limit: int,
    timeout: float,
    post: bytes | None = None,
) -> Response:
    """Reads a little over `limit` bytes at most. `timeout` starts anew with each byte.

    What is posted is the person's own words and key. It follows no redirect, and heeds none of the
    library's own settings, such as a .netrc that would replace the key.
    """
    trust_the_system()
    import requests

    try:
        with requests.Session() as session:
            if post is not None:
                session.trust_env, session.proxies = False, _proxy_for(url)
            with session.request(
                "GET" if post is None else "POST",
                url,
                data=post,
                headers={"User-Agent": AGENT, **headers},
                allow_redirects=post is None,
                timeout=timeout,
                stream=True,
            ) as response:
                body = bytearray()
                # Where the status tells of a failure, it counts even if the rest is cut off.
                with suppress(OSError) if response.status_code >= 300 else nullcontext():
                    for chunk in response.iter_content(2**16):
                        body += chunk
                        if len(body) > limit:
                            break
                return Response(response.status_code, response.headers, bytes(body))
    except requests.exceptions.SSLError as error:
        raise NoResponse("trust", _cause_of(error)) from None
    except ValueError:
        raise NoResponse("address", None) from None
    except OSError as error:
        raise NoResponse("reach", _cause_of(error)) from None


def _proxy_for(url: str) -> dict[str, str]:
    parts = urlsplit(url)
    if parts.hostname in _THIS_COMPUTER or proxy_bypass(parts.netloc):
        return {}
    return {scheme: proxy for scheme, proxy in getproxies().items() if scheme == parts.scheme}


def _cause_of(error: BaseException | None) -> OSError | None:
    while error:
        if isinstance(error, OSError) and isinstance(error.strerror, str):
            return error
        error = error.__cause__ or error.__context__
    return None
