format: 1
extends: back

values:
  emblem: art/cover
  motif: M10 95V45L50 5L90 45V95H62V62H38V95Z
