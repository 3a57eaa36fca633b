"""Passes the program through the whole corpus, with the number kernel that the argument names."""

import os
import subprocess
import sys

import harness

os.environ["DOTXSI_KERNEL"] = kernel = sys.argv[1]
probe = harness.run("validate", harness.CASES / "clean-3.5.xsi")
if kernel != "portable" and b"DOTXSI_KERNEL" in probe.stderr:
    print(f"skipped: this build or this processor has no {kernel} kernel")
    sys.exit(77)
# The time-out allows for sanitizers and emulators on a busy machine.
sys.exit(subprocess.call([sys.executable, harness.PROJECT / "corpus" / "run.py",
                          "--timeout", "600", "--dotxsi", harness.PROGRAM]))
