"""Turns off Streamlit's "Connection error" dialog, which would cover a plot that still takes edits.

Its page has a setting for that, which its server always sends as false and has no option for.
"""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Of one length, so that the response's headers stay true.
OFF, ON = b'"blockErrorDialogs":false', b'"blockErrorDialogs": true'


def no_error_dialogs(app: ASGIApp) -> ASGIApp:
    async def changed(scope: Scope, receive: Receive, send: Send) -> None:
        async def edited(message: Message) -> None:
            await send(
                {**message, "body": message["body"].replace(OFF, ON)} if "body" in message else message
            )

        await app(scope, receive, edited if scope.get("path", "").endswith("/_stcore/host-config") else send)

    return changed
