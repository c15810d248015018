"""Install lncgraph with its test tools into `.venv`, and run the tests. Python alone is enough.

`--lint` first runs ruff and mypy. Other arguments go to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(module: str, *arguments: str) -> None:
    # The tests start many commands, which import three times as slowly without bytecode.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    if status := subprocess.run([PYTHON, "-m", module, *arguments], cwd=ROOT, env=environment).returncode:
        sys.exit(status)


def main(arguments: list[str]) -> None:
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    if not PYTHON.with_stem("uv").exists():
        run("pip", "install", "--quiet", "uv")
    run("uv", "pip", "install", "--quiet", "--python", str(PYTHON), "--editable", ".[test,lint]")
    if "--lint" in arguments:
        arguments.remove("--lint")
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
    run("pytest", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
