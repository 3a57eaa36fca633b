"""Runs the program on a pseudo-terminal."""

import contextlib
import os
import pty
import subprocess

import harness


@contextlib.contextmanager
def on_terminal(*arguments, **environment):
    """Gives the process, and the terminal to read from."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen([harness.PROGRAM, *arguments], stdin=subprocess.PIPE, stdout=theirs,
                          stderr=theirs, env=environment) as process:
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            yield process, terminal


def read_to_end(terminal):
    shown = b""
    # Linux reports the end of a terminal as an error.
    with contextlib.suppress(OSError):
        while part := terminal.read(65536):
            shown += part
    return shown.replace(b"\r\n", b"\n")
