"""Speaking to a `Playground` as its stage does, with no browser."""

import json
from typing import Any
from unittest.mock import patch

from playground import Playground


def ask(playground: Playground, *edits: dict[str, Any]) -> dict[str, Any]:
    """The last message of each kind, with every study's update put into the picture."""
    sent: dict[str, Any] = {}
    request: dict[str, Any] = {"id": "1", "ask": {"edits": list(edits)}}
    with patch.object(playground, "send") as send:
        while not send.called or send.call_args.args[0]["more"]:
            playground._handle_custom_msg(request, [])
            request = {"id": "1"}
    for call in send.call_args_list:
        sent |= json.loads(call.args[0].get("line", "{}"))
        if update := sent.pop("update", None):
            sent["picture"]["slots"] |= update["slots"]
    return sent
