format: 1
title: Lantern Isles
tagline: Light the coast before the fog comes in.
players: {min: 2, max: 4}
ages: 8+
minutes: 30
colors: {primary: "#14506b", accent: "#f2b33d", ink: "#1b2a33", sand: "#f6e3b4", Wood: "#3f7d4e", Stone: "#7a7f8c", Oil: "#c8742a"}
typography: {quotes: true}
icons: {wood: art/things.svg#Wood, stone: art/things.svg#Stone, oil: art/things.svg#Oil}
decks:
  cargo: {cards: pieces.csv, where: kind == "cargo", size: mini-euro, front: cargo.yaml}
  lanterns: {cards: pieces.csv, where: kind == "lantern", size: 22mm, shape: round}
  boats: {cards: pieces.csv, where: kind == "boat", size: 26x36mm, shape: arch}
  dividers: {cards: pieces.csv, where: kind == "divider", size: 68x52mm, shape: tab-left}
  board: {cards: pieces.csv, where: kind == "board", size: 480x340mm, front: board.yaml}
