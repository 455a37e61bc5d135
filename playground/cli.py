"""The `logistic-playground` command: `streamlit run` on the installed app, or `mark`."""

import argparse
import sys
from pathlib import Path

# Each command loads only what it needs, so --help answers at once.
lazy from streamlit.web.cli import main as streamlit

from core.language import of_system, speaking, tr
from playground.shell.network import EVERY_INTERFACE
lazy from playground.marking import command


def main() -> None:
    if sys.argv[1:2] == ["mark"]:
        with speaking(of_system()):
            command.main(sys.argv[2:])
    else:
        serve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="logistic-playground",
        description=tr("Start the logistic regression playground."),
        epilog=tr(
            "Other flags go to `streamlit run`, such as --server.port 8080. "
            "To mark an assignment: logistic-playground mark ASSIGNMENT SUBMISSIONS"
        ),
        allow_abbrev=False,
    )
    parser.add_argument(
        "--class",
        dest="whole_class",
        action="store_true",
        help=tr("let everyone on the local network open it, not only this computer"),
    )
    return parser


def serve() -> None:
    with speaking(of_system()):
        options, flags = _parser().parse_known_args()
    if options.whole_class:
        flags.insert(0, f"--server.address={EVERY_INTERFACE}")

    streamlit(["run", str(Path(__file__).with_name("app.py")), *flags], prog_name="streamlit")
