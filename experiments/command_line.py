"""Commands that a message suggests."""

import shlex
import subprocess
import sys


def command_line(*words: str) -> str:
    """Quoted for pasting into this platform's shell."""
    return (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(["rixe", *words])
