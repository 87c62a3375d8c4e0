"""Fail if the installed package lacks a file of the checkout's four folders."""

import subprocess
import sys
from pathlib import Path

import rixe.sim

installed = Path(rixe.sim.__file__).parents[1]
command = ["git", "-C", sys.argv[1], "ls-files", "-z", "sim", "agents", "scenarios", "experiments"]
tracked = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\0")
if missing := [name for name in tracked if not (installed / name).exists()]:
    sys.exit(f"not installed: {', '.join(missing)}")
