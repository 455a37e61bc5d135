"""A Streamlit server on a free loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Sequence
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[2]
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")
PLAYGROUND = (*STREAMLIT_RUN, str(ROOT / "playground" / "app.py"))
IN_A_ROOM = (sys.executable, str(ROOT / "tests" / "harness" / "sealed.py"), "192.0.2.7", "--class")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until_healthy(url: str, process: subprocess.Popen[bytes], path: str = "_stcore/health") -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline and process.poll() is None:
        try:
            direct.open(url + path, timeout=5).close()
            return True
        except OSError:
            time.sleep(0.03)
    return False


class Server:
    """Runs from an empty folder, so that nothing works only because of where it was started."""

    def __init__(
        self, command: Sequence[str] = PLAYGROUND, base_path: str = "", rooms: Path | None = None
    ) -> None:
        self.port = free_port()
        self.url = f"http://localhost:{self.port}/{base_path}".rstrip("/") + "/"
        self._command = [*command, "--server.headless=true", f"--server.port={self.port}"]
        if base_path:
            self._command.append(f"--server.baseUrlPath={base_path}")
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        self._environment = os.environ | {"LOGISTIC_PLAYGROUND_ROOMS": str(rooms or self._folder.name)}

    def start(self) -> None:
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder.name, env=self._environment, stdout=log, stderr=log
            )
        if not wait_until_healthy(self.url, self.process):
            self.stop()
            raise RuntimeError(f"The server did not start:\n{self.log()}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def log(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        self._folder.cleanup()
