"""The entry point: `streamlit run playground/app.py`."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

HERE = Path(__file__).resolve().parent
# Streamlit puts only this folder on the path, and a fresh clone is not installed.
sys.path.insert(0, str(HERE.parent))

from playground.lessons import LESSONS  # noqa: E402
from playground.shell import drawing, head_start, offline, room_routes, streaming, welcome  # noqa: E402
from playground.shell.component import route_prefix  # noqa: E402
from playground.shell.no_dialogs import no_error_dialogs  # noqa: E402
from playground.shell.routes import routes  # noqa: E402

# The matrices are small: extra BLAS threads only fight over them, and take cores from other students.
threadpool_limits(1)

offline.stop_address_lookups()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    # Only now is the port settled: Streamlit moves on from one that is taken.
    welcome.greet()
    drawing.TURNS.loop = asyncio.get_running_loop()
    streaming.end_with_the_server()
    yield


app = st.App(
    HERE / "shell" / "main.py",
    routes=[*routes(route_prefix()), *room_routes.routes(), *head_start.pages(LESSONS)],
    middleware=[Middleware(no_error_dialogs), Middleware(head_start.compressed_bundles)],
    lifespan=lifespan,
)
