"""The illustrated deck in protograf. It is GPL, so it runs in an environment of its own and is no dependency.

Usage: python bench/peer_protograf.py DECK OUT [png]
"""

import sys
from pathlib import Path

import protograf

deck, out, *png = sys.argv[1:]
sys.argv[1:] = []  # protograf reads the command line for itself
Path(out).mkdir(parents=True, exist_ok=True)


def front(card):
    return [
        protograf.image(str(Path(deck, card.art).resolve()), x=0.15, y=0.6, width=2.2, height=1.6),
        protograf.text(text=card.name, x=0.15, y=0.4, align="left", font_name="Helvetica-Bold", font_size=11),
        protograf.circle(cx=2.18, cy=0.33, radius=0.18, fill="#E8A33D", label=str(card.cost), label_size=14),
        protograf.text(text=card.text, x=0.2, y=2.3, width=2.1, height=1.05, wrap=True, font_size=9),
    ]


protograf.Create(filename="cards.pdf", paper="A4", units="in", margin=0.3)
protograf.Data(filename=str(Path(deck, "cards.csv").resolve()))
protograf.Deck(width=2.5, height=3.5, grid_marks=True)
border = protograf.rectangle(
    x=0.05, y=0.05, width=2.4, height=3.4, fill="#FBF8F1", stroke="#27496D", stroke_width=8
)
protograf.Card("*", border, front)
protograf.Save(directory=str(Path(out).resolve()), cards=bool(png), dpi=300)
