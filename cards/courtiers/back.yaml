format: 1
extends: back

values:
  emblem: art/cover
  motif: M50 0 L85 50 L50 100 L15 50Z
