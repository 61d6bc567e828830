"""The headers that tell a browser how little a response may do."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wenzhen.web.gateway import RPC_PREFIX

CONTENT_SECURITY_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With these two the browser itself refuses `innerHTML` and its kind.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)

SECURITY_HEADERS = {
    "Content-Security-Policy": "; ".join(CONTENT_SECURITY_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Not "no-referrer", under which some browsers send `Origin: null` even to the page's own origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Records are never cached, and nginx must pass a streamed emergency on without waiting for a full buffer.
RPC_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
# Files are revalidated, so an upgrade cannot mix old modules with new.
FILE_HEADERS = {"Cache-Control": "no-cache"}


def with_security_headers(app: ASGIApp) -> ASGIApp:
    """`app`, with the headers added to every response."""

    async def secured(scope: Scope, receive: Receive, send: Send) -> None:
        delivery = RPC_HEADERS if scope["path"].startswith(RPC_PREFIX) else FILE_HEADERS

        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**SECURITY_HEADERS, **delivery})
            await send(message)

        await app(scope, receive, send_secured)

    return secured
