format: 1
title: Text
colors: {night: "#22304f", gold: "#e9b949", wine: "#9c2a3c", sea: "#2b6cb0"}
icons: {mana: "droplet #2b6cb0"}
typography: {language: en, quotes: true, hyphenate: true}
keywords:
  Flying: bold sea
  Poison, Poisoned: {small-caps: true, bold: true, color: "#2f7d32", icon: skull}
decks:
  symbols: {cards: cards.csv, where: name == "Marsh Wyvern", front: card.yaml, size: poker landscape}
  flowing: {cards: cards.csv, where: name == "Lighthouse Keeper", front: card.yaml, size: poker landscape}
  arcs: {cards: cards.csv, where: name == "Victory Point", front: token.yaml, shape: round, size: 63.5mm}
