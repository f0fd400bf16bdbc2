# What each effect means, and the words printed for it, are in game.yaml.
# A card's picture is art/<id>.svg.

- name: Tractor
  id: tractor
  type: chicken
  count: 6
  wheels: true
  color: "#3f8f3a"
  flavor: Slow, loud and never late.
  effects:
    - points: 1
    - wing-it-points: 2

- name: Motorcycle
  id: motorcycle
  type: chicken
  count: 6
  wheels: true
  color: "#c9372c"
  flavor: Born to be free-range.
  effects:
    - points: 1
    - wing-it-points: 2

- name: Skateboard
  id: skateboard
  type: chicken
  count: 6
  wheels: true
  color: "#7a4bb5"
  flavor: Half pipe, half poultry.
  effects:
    - points: 1
    - wing-it-points: 2

- name: Chef
  id: chef
  type: chicken
  count: 6
  color: "#c96a10"
  flavor: Tonight's special is not chicken.
  effects:
    - points: 1

- name: Pirate
  id: pirate
  type: chicken
  count: 6
  color: "#1678a8"
  flavor: Eggs mark the spot.
  effects:
    - points: 1

- name: Astronaut
  id: astronaut
  type: chicken
  count: 6
  color: "#2c3578"
  flavor: Who says that hens can't fly?
  effects:
    - points: 1

- name: Cowboy
  id: cowboy
  type: chicken
  count: 6
  color: "#96592a"
  flavor: This coop ain't big enough.
  effects:
    - points: 1

- name: Wolf
  id: wolf
  type: wolf
  count: 6
  aliases: [bust]
  color: "#1d1620"
  flavor: Dinner is served.
  effects:
    - bust
