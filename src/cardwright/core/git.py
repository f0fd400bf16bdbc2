"""A game as it was in a git revision."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path, PurePosixPath

from cardwright.core import limits
from cardwright.core.files import real_path
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, Place, refusal

_GIT = "git.exe" if sys.platform == "win32" else "git"


def unpack_revision(revision: str, written: str, scratch: Path) -> tuple[Path, Path]:
    """Write the game's folder under `scratch`. Gives the repository's top there, and the game in it.

    As in git, the path is from the top unless it starts with a dot. Failing that, it is from here.
    """
    named, local = f"{revision}:{written}", real_path(Path(written))
    if not (answer := _git(_folder_of(local), "rev-parse", "--show-toplevel")):
        raise refusal(NOWHERE, "git", f"{quote(named)} is no file, and this is not a git repository.")
    top = Path(os.fsdecode(answer.rstrip(b"\r\n"))).resolve()
    tree = _git(top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}")
    if not tree:
        raise refusal(NOWHERE, "git", f"git knows no revision {quote(revision)}. See `git log --oneline`.")
    paths = [] if written.startswith((".", "/")) else [Path(written).as_posix()]
    paths += [local.relative_to(top).as_posix()] if local.is_relative_to(top) else []
    for path in (path for path in paths if ".." not in PurePosixPath(path).parts):
        if kind := _git(top, "cat-file", "-t", _object(tree, path)):
            folder = str(PurePosixPath(path).parent) if kind.strip() == b"blob" else path
            _unpack(top, _object(tree, folder), scratch / top.name / folder, Place(Path(named)))
            return scratch / top.name, scratch / top.name / path
    raise refusal(NOWHERE, "git", f"there is no {quote(written)} in {quote(revision)}. Check the path.")


def is_revision(word: str, near: Path) -> bool:
    """Whether the repository that holds `near` knows a commit by this name."""
    asking = ("rev-parse", "--verify", "--end-of-options", f"{word}^{{commit}}")
    return bool(_program() and _git(_folder_of(real_path(near)), *asking))


def _folder_of(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if folder.is_dir())


def _object(tree: bytes, path: str) -> str:
    return f"{tree.decode().strip()}:{'' if path == '.' else path}"


def _unpack(top: Path, tree: str, folder: Path, at: Place) -> None:
    blobs, size = [], 0
    for record in (_git(top, "ls-tree", "-r", "-l", "-z", tree) or b"").split(b"\0")[:-1]:
        facts, _, name = record.partition(b"\t")
        mode, _, digest, length = facts.split()
        target = folder / os.fsdecode(name)
        # Links and submodules could lead anywhere.
        if mode.startswith(b"100") and target.resolve().is_relative_to(folder):
            blobs.append((digest, target))
            size += int(length)
    if size > limits.REVISION_BYTES:
        raise limits.exceeded(at, f"{limits.REVISION_BYTES // 2**20:,} MB in the game's folder")
    command = [_program(), "-C", str(top), "cat-file", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as git:
        assert git.stdin and git.stdout
        for digest, target in blobs:
            git.stdin.write(digest + b"\n")
            git.stdin.flush()
            length = git.stdout.readline().split()[-1]
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(git.stdout.read(int(length) + 1)[:-1])


def _program() -> str:
    """Where git is installed, if it is. Windows would look first in the current folder: a stranger's game."""
    folders = (Path(folder) for folder in os.get_exec_path())
    found = (shutil.which(str(folder / _GIT)) for folder in folders if folder.is_absolute())
    return next(filter(None, found), "")


def _git(folder: Path, *words: str) -> bytes | None:
    if not (program := _program()):
        raise refusal(NOWHERE, "git", "reading a revision needs git. Install it, or name a folder.")
    done = subprocess.run([program, "-C", str(folder), *words], capture_output=True, check=False)
    return None if done.returncode else done.stdout
