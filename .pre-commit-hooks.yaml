- id: cardwright-validate
  name: cardwright validate
  description: Check a card game's cards, box, art and rulebook. `args` names the game.
  entry: cardwright validate
  args: [.]
  language: python
  # A deleted picture can break a game, and hooks are not given deleted files.
  always_run: true
  pass_filenames: false
