"""`cluster-sandbox <pulumi arguments>`."""

import argparse
import fcntl
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from ..project import Project, SandboxError
from .install import install
from .stack import Stack
from .workspace import default_home

_USAGE = """usage: cluster-sandbox <pulumi command> [-C FOLDER] [-s STACK] [pulumi arguments]
       cluster-sandbox install-cli

Runs the real Pulumi CLI against simulated clouds, with a home, a state and stack files of its own.
The commands are up, preview, refresh, destroy, cancel, import, config, stack, state and version.
install-cli puts a Pulumi CLI into this Python environment, unless one is on the PATH."""

_COMMANDS = {"up", "preview", "refresh", "destroy", "cancel", "import", "config", "stack", "state", "version"}
# These reach a service or write a user's file.
_REFUSED = ("--secrets-provider", "change-secrets-provider", "--remote", "--config-file", "--from")
# The sandbox creates and selects the stack that -s names.
_NOT_NEEDED = (["stack", "init"], ["stack", "select"])
_FILE_FLAGS = ("--file", "--out", "--plan", "--save-plan")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("cluster-sandbox", add_help=False, allow_abbrev=False)
    parser.add_argument("-C", "--cwd", type=Path, default=Path())
    parser.add_argument("-s", "--stack")
    for flag in _FILE_FLAGS:
        parser.add_argument(flag, dest=flag)
    options, rest = parser.parse_known_args(arguments)
    if not rest or rest[0] in ("-h", "--help", "help"):
        print(_USAGE)
        return 0
    try:
        if rest == ["install-cli"]:
            print(install())
            return 0
        # The CLI runs in the sandbox's folder, so a relative path would point there.
        files = [f"{flag}={(options.cwd / path).resolve()}" for flag in _FILE_FLAGS if (path := vars(options)[flag])]
        return _run(Project(options.cwd), options.stack, [*rest, *files])
    except SandboxError as error:
        print(f"cluster-sandbox: {error}", file=sys.stderr)
        return 2


def _run(project: Project, stack: str | None, arguments: list[str]) -> int:
    if arguments[0] not in _COMMANDS:
        raise SandboxError(f'"{arguments[0]}" is not a command that the sandbox runs.\n\n{_USAGE}')
    if refused := next((it for it in arguments if it.startswith(_REFUSED)), None):
        raise SandboxError(f"{refused.partition('=')[0]} would reach outside the sandbox.")
    if arguments[:2] in _NOT_NEEDED:
        raise SandboxError("stacks need no set-up here. Name one with -s, and it is created.")
    if stack is not None and not re.fullmatch(r"\w[\w.-]*", stack):
        raise SandboxError(f'"{stack}" is not a plain stack name. Use letters, digits, "-", "_" and ".".')
    home = default_home(project)
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    with (home / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SandboxError(f"another run is using {project.folder}. Wait for it to end.") from None
        print(f"cluster-sandbox: the cloud is simulated, and nothing real is created. State: {home}", file=sys.stderr)
        # Ctrl-C reaches the CLI too, and it needs its providers in order to stop cleanly.
        previous = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            return Stack(project.folder, home, stack).execute(arguments, capture=False)[0]
        finally:
            signal.signal(signal.SIGINT, previous)
