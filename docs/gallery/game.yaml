format: 1
title: Gallery
tables:
  elements:
    fire: {sign: fire, motto: Burns bright, color: "#a8301f"}
    water: {sign: droplet, motto: Runs deep, color: "#1d5f9c"}
    leaf: {sign: leaf, motto: Grows back, color: "#1f7355"}
icons: {flame: "fire #c8401a", health: "heart #b3202c"}
keywords:
  Ward, Erupt, Hidden: {bold: true, small-caps: true, color: "#8a2f14"}
decks:
  trading: {cards: trading.csv, front: trading.yaml}
  party-night: {cards: party-night.csv, front: party-night.yaml}
  shapes: {cards: cards.csv, where: example == "shapes", front: shapes.yaml, size: poker landscape}
  text: {cards: cards.csv, where: example == "text", front: text.yaml, size: poker landscape}
  pictures: {cards: cards.csv, where: example == "pictures", front: pictures.yaml, size: poker landscape}
  effects: {cards: cards.csv, where: example == "effects", front: effects.yaml, size: poker landscape}
  flow: {cards: cards.csv, where: example == "flow", front: flow.yaml, size: mini}
  data: {cards: cards.csv, where: example == "data", front: data.yaml, size: mini}
  extending: {cards: cards.csv, where: example == "extending", front: extending.yaml, hide: [example]}
  classic: {cards: cards.csv, where: example == "classic", hide: [example]}
  party: {cards: cards.csv, where: example == "party", front: party}
  playing-card: {cards: cards.csv, where: example == "playing-card", front: playing-card}
  token: {cards: cards.csv, where: example == "token", shape: round, size: 30mm}
  hexagon: {cards: cards.csv, where: example == "hexagon", shape: hexagon, size: 40x34.6mm}
