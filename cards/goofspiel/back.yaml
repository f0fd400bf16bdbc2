# Each set has a back of its own, so that the three are quickly sorted.
format: 1
extends: back

values:
  tone: "{get(colors, type, 'primary')}"
  caption: "{type}"
