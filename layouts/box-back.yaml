# The back of a tuck box: what the game is, and what is inside. `boxed` is the number of cards.
format: 1
extends: back

values:
  tone: primary
  most: "{'+' if not game.max_players else '' if game.max_players == game.min_players else '–' + str(game.max_players)}"

styles:
  fact: {font: body, bold: true, size: 9pt, min-size: 4pt, color: ink, align: center}

items:
  - part: pattern
  - part: plate
    width: 84%
    max-height: 88%
    fill: paper
    gap: 1.8mm
    stack:
      - {text: "{game.title}", style: heading, size: 14pt, color: ink}
      - {text: "{game.tagline}", style: fact, bold: false, italic: true}
      - {text: "{icon('layer-group')} {boxed}", style: fact}
      - {text: "{icon('users')} {game.min_players}{most}", if: game.max_players or game.min_players > 1, style: fact}
      - {text: "{icon('clock')} {game.minutes} min", if: given(game.minutes), style: fact}
      - {text: "{icon('child')} {game.ages}", if: given(game.ages), style: fact}
      - {text: "Edition {game.edition}", style: fact, bold: false, size: 6pt}
