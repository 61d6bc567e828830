"""The ASGI application: the gateway and the console's files, behind one guard."""

from collections.abc import Sequence
from pathlib import Path

from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from wenzhen.rpc.pipeline import Pipeline
from wenzhen.web.gateway import RPC_PREFIX, Gateway
from wenzhen.web.guard import Guard, parse_host, parse_origin
from wenzhen.web.headers import with_security_headers

CONSOLE = Path(__file__).parent / "static"
CORS_HEADERS = [
    "Authorization",
    "Connect-Protocol-Version",
    "Connect-Timeout-Ms",
    "Traceparent",
    "X-User-Agent",
]


def create_app(pipeline: Pipeline, origins: Sequence[str] = (), hosts: Sequence[str] = ()) -> ASGIApp:
    """Serve the pipeline's RPCs and the console. Run it with lifespan events and WebSockets off.

    `origins` are the other sites whose pages may call, such as `https://app.clinic.example`. `hosts` are
    the names that the server is reached by, besides the loopback ones. Any name will do when none is
    given and the server listens beyond loopback.
    """
    allowed_origins = [parse_origin(origin) for origin in origins]
    allowed_hosts = [parse_host(host) for host in hosts] if hosts or pipeline.loopback else None
    gateway = CORSMiddleware(
        Gateway(pipeline), allow_origins=allowed_origins, allow_methods=["POST"], allow_headers=CORS_HEADERS
    )
    console = ExceptionMiddleware(StaticFiles(directory=CONSOLE, html=True))

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        app = gateway if scope["path"].startswith(RPC_PREFIX) else console
        await app(scope, receive, send)

    return with_security_headers(Guard(dispatch, allowed_origins, allowed_hosts))
