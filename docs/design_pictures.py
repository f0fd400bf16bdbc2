"""Draw the pictures of guides/design.md, by following it. `make pictures` runs this."""

import re
import tempfile
from pathlib import Path

from gallery_pictures import DOCS, cut_out, strip

from cardwright.core.problems import Problems
from cardwright.game.source import open_game
from cardwright.press.compose import compose


def main(scratch: Path) -> None:
    (scratch / "camp").mkdir()
    steps = re.split(r"(?m)^## \d", (DOCS / "guides/design.md").read_text(encoding="utf-8"))[1:]
    for number, step in enumerate(steps, 1):
        for name, content in re.findall(r"```\w+ (\S+)\n(.*?)```", step, re.DOTALL):
            (scratch / name).write_text(content, encoding="utf-8")
        problems = Problems()
        game = open_game(scratch / "camp", problems)
        pieces = compose(game, game.cards, problems)
        assert not list(problems), list(problems)
        faces = [piece.front for piece in pieces] + [pieces[0].back] * (number == len(steps))
        strip(cut_out(faces, 90)).save(DOCS / "pictures" / f"design-{number}.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
