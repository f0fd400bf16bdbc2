import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "cardwright"]
# A system whose own encoding is not UTF-8.
NARROW = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}


def test_piped_text_is_utf8_on_every_system(here):
    typed = "Żaneta, Пётр\nquit\n".encode()
    done = subprocess.run([*COMMAND, "play", "pig"], input=typed, capture_output=True, env=NARROW, check=True)
    assert "Żaneta 0, Пётр 0" in done.stdout.decode()


def test_a_reader_that_leaves_changes_neither_the_files_nor_the_status(here, write):
    write("a.log", "game: pig\nplayers: Ann, Bo\nAnn: roll 7\n")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "referee", "a.log", "--report", "a.html"], stdout=writer, stderr=-1)
    os.close(writer)
    assert (done.returncode, done.stderr.strip(), (here / "a.html").exists()) == (1, b"Wrote a.html", True)
