# A finished picture that fills the face: what a card's `front` or `back` column names.
format: 1
items:
  - {picture: "{file}", bleed: auto}
