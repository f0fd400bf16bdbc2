# A built-in layout, restyled and added to
extends: classic
values:
  tone: "#3b3448"
styles:
  title: {color: accent}
  rules: {italic: true}
add:
  - {text: "{number}/{decks[deck].cards}", right: 5mm, bottom: 4mm, size: 6pt, align: right}
