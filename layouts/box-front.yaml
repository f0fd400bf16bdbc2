# The front of a tuck box. It shows art/cover.svg (or .png, .jpg) if the game has one.
# The top edge has a thumb notch, so no text goes there.
format: 1
extends: back

values:
  tone: primary
  cover: "{'cover.svg' if exists('cover.svg') else 'cover.png' if exists('cover.png') else 'cover.jpg' if exists('cover.jpg') else ''}"

items:
  - part: pattern
  - inset: 11mm 4.5mm 5mm
    gap: 2.5mm
    valign: middle
    stack:
      - {text: "{game.title}", style: heading, color: "{ink_on(tone)}", lines: 3}
      - {picture: "{cover}", grow: 1, max-height: 44mm, fit: fit}
      - {text: "{game.tagline}", font: body, italic: true, size: 9pt, min-size: 4pt, color: "{ink_on(tone)}", align: center}
