"""Install Tilewise into a clean environment, make that read-only, and use it as a user would.

The arguments go to `pip install`: a wheel, an sdist or a git URL, and any options.
"""

import json
import os
import random
import shutil
import stat
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src" / "tilewise"
SHIPPED_KINDS = {
    ".py",
    ".pyi",
    ".typed",
    ".txt",
    ".json",
    ".npz",
    ".html",
    ".css",
    ".js",
    ".ts",
    ".bc",
    ".svg",
}


class Install:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "venv"
        self.scripts = self.root / ("Scripts" if os.name == "nt" else "bin")
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "TILEWISE_"))
        } | {"TILEWISE_HOME": str(folder / "home")}

    def create(self, arguments):
        venv.create(self.root, with_pip=True, symlinks=os.name != "nt")
        pip = [self.scripts / "python", "-m", "pip", "install", "--quiet", *arguments]
        subprocess.run(pip, env=self.environment, check=True)

    def files(self):
        return {path: path.lstat().st_mtime_ns for path in [self.root, *self.root.rglob("*")]}

    def make_read_only(self):
        for path in self.files():
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))

    def start(self, *words):
        command = [*bound_by_modes(), self.scripts / "tilewise", *words, "--json"]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE
        )

    def ask(self, *words):
        with self.start(*words) as process:
            output = process.stdout.read()
        if process.returncode:
            sys.exit(f"Wrong: {words[0]} ended with status {process.returncode}.")
        return json.loads(output)


def bound_by_modes():
    """A prefix that takes from root its right to write to read-only files, where it can."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    works = is_root and shutil.which("setpriv") and not subprocess.call([*prefix, "true"])
    return prefix if works else []


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"Wrong: {what}. Expected {wanted!r}, found {found!r}.")
    print(f"ok: {what}", flush=True)


def check_files(install):
    (package,) = install.root.glob("**/site-packages/tilewise")
    installed, source = names_in(package), names_in(SOURCE)
    expect("no file is missing", source - installed, set())
    known = {name for name in source if name.suffix in SHIPPED_KINDS}
    expect("no file is stray", installed - known, set())


def names_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def check_commands(install):
    hint = install.ask("hint", "--words", "original")
    expect("hint", (hint["remaining"], hint["suggestions"][0]["word"]), (2315, "salet"))
    (puzzle,) = install.ask("crowd", "--demo", "--puzzle", "1000")["puzzles"]
    expect("crowd --demo", (puzzle["puzzle"], puzzle["sure"]), (1000, True))
    query = "select count(*) as accepted, score('crane', 'react') as pattern from words"
    expect("sql", install.ask("sql", query), [{"accepted": 14855, "pattern": "11201"}])


def check_every_length(install):
    """Words of 2 to 11 letters need all three widths of the kernels, and no Numba is there."""
    expect("Numba is not installed", list(install.root.glob("**/site-packages/numba")), [])
    for length in range(2, 12):
        words = {"".join(random.Random(seed).choices("abcdefgh", k=length)) for seed in range(40)}
        equal, weighted = install.folder / "equal.txt", install.folder / "weighted.txt"
        equal.write_text("\n".join(sorted(words)))
        rows = (f"{word},{weight}" for weight, word in enumerate(sorted(words), 1))
        weighted.write_text("\n".join(["word,weight", *rows]))
        for path in (equal, weighted):
            first = install.ask("hint", "--answers", path, "--top", "1")["suggestions"][0]
            expect(f"a hint for {length} letters, {path.stem}", first["risk"], 0)


def check_server(install):
    with install.start("serve", "--port", "0") as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            expect("the page", fetch(url), (SOURCE / "web/static/index.html").read_bytes())
            script = (SOURCE / "web/static/app.js").read_bytes()
            expect("a static file", fetch(url + "app.js"), script)
            question = json.dumps({"words": "original", "clues": ["catch=02222"]}).encode()
            expect("the API", json.loads(fetch(url + "api/hint", question))["remaining"], 6)
        finally:
            server.terminate()


def fetch(url, body=None):
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(request, timeout=120) as response:
        return response.read()


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="tilewise-install-") as folder:
        install = Install(Path(folder))
        install.create(sys.argv[1:])
        check_files(install)
        install.make_read_only()
        before = install.files()
        check_commands(install)
        check_every_length(install)
        check_server(install)
        expect("the install is untouched", install.files().items() ^ before.items(), set())


if __name__ == "__main__":
    main()
