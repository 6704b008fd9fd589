"""Install pyshape into .venv in this checkout, then run the tour or the tests.

Needs only Python. With --test, any further arguments go to pytest:
-m "not slow" adds the thorough tests, and -m "" the slow ones too.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command, **options):
    status = subprocess.call([str(part) for part in command], **options)
    if status:
        sys.exit(status)


def install(extra):
    """Skipped when the same pyproject.toml was already installed from this folder."""
    stamp = VENV / f"installed{extra}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing pyshape into {VENV} ...", file=sys.stderr)
    run(sys.executable, "-m", "venv", VENV)
    pip = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "install", "--editable", f".{extra}", cwd=ROOT)
    stamp.write_bytes(wanted)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="run the tests instead of the tour")
    options, rest = parser.parse_known_args()
    if rest and not options.test:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("pyshape needs Python 3.11 or newer")
    install("[test]" if options.test else "")
    if options.test:
        usual = ["-q", "-n", "2", "--dist", "loadfile", "-m", "not slow and not thorough"]
        run(PYTHON, "-m", "pytest", *usual, *rest, cwd=ROOT)
    else:
        run(PYTHON, ROOT / "examples" / "tour.py")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
