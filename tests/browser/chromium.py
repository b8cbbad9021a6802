"""`make test` runs this first: find a Chromium, or get one."""

import os
import shutil
import subprocess
import sys

from benchmarks.browser import find_chromium

if __name__ == "__main__" and not find_chromium():
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False, stdout=subprocess.DEVNULL)
    if (
        not find_chromium()
        and subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False).returncode
    ):
        print("\n*** NO CHROMIUM: ALL BROWSER TESTS WILL BE SKIPPED. Install one, or set PAPERSHELF_CHROMIUM. ***\n")
        sys.exit(os.environ.get("CI") == "true")
