# What each shop and virtual table wants. vendor.schema.json describes the keys.
# `unconfirmed` names the figures that come from other tools and their users, not from the vendor.

gamecrafter:
  title: The Game Crafter
  kind: pictures
  dpi: 300
  bleed: 1/8in
  sizes:
    poker: 825x1125
    standard: 825x1125
    bridge: 750x1125
    tarot: 900x1500
    mini: 600x825
    square: 1125x1125
  front: "{name}[face,{count}].png"
  back: "{name}[back].png"
  unconfirmed: the pixel sizes, the file names and the turning of landscape cards
  upload:
    - Add a deck of the same size to your game, and drop all of that deck's pictures on its bulk uploader.
    - It reads each card's quantity and back from the file names. Proof every card before you order.

mpc:
  title: MakePlayingCards
  kind: pictures
  dpi: 300
  bleed: 0.12in
  sizes:
    poker: 822x1122
    standard: 816x1110
  front: "{number}-{name}.png"
  back: "back-{number}-{name}.png"
  each-copy: true
  shared-backs: true
  unconfirmed: the pixel sizes and the turning of landscape cards
  upload:
    - Start a custom deck of the same size, choose different images for the fronts, upload the numbered
      pictures and let it fill the cards in order.
    - Then do the backs. manifest.json names the back of each front.

drivethru:
  title: DriveThruCards
  kind: pdf
  dpi: 300
  bleed: 1/8in
  sizes: [poker, standard, bridge, tarot, mini, mini-us, square]
  ink-limit: 240
  wants: PDF/X-1a:2003 in CMYK (SWOP)
  unconfirmed: every size but poker, the absence of marks and the turning of landscape cards
  upload:
    - Upload each PDF as the print file of a card title of that size. Each copy has two pages, back first.
    - With --profile the files are PDF/X-1a, but the shop's own check has not been run on them. Order a proof.

screentop:
  title: Screentop
  kind: grid
  dpi: 300
  columns: 10
  rows: 7
  longest-side: 4096
  unconfirmed: the form and the largest size of a sheet
  upload:
    - Add each sheet as an asset, with the columns and rows that are in its name.
    - Give a card component a variant for each slot. manifest.json lists each slot's card and its copies.
    - Make each component as wide and high as its deck. manifest.json gives that in millimetres.

tts:
  title: Tabletop Simulator
  kind: saved-object
  dpi: 300
  columns: 10
  rows: 7
  longest-side: 4096
  unconfirmed: the object for a deck of one card, the scale of other sizes than poker, and the turning of landscape cards
  upload:
    - Copy the JSON file to Tabletop Simulator's Saves/Saved Objects folder, and load it from Objects.
    - Other players see the cards only if the pictures are on the web and --base-url gave their address.
    - After an edit, turn Mod Caching off, or the old pictures are shown.
