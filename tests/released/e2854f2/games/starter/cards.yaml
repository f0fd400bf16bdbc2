# yaml-language-server: $schema=schemas/cards.schema.json
# One entry for each card. A rulebook refers to a card by its id, so its name is free to change.

- name: Mussel
  id: mussel
  type: treasure
  count: 7
  flavor: Small, but it all adds up.
  effects:
    - pearls: 1

- name: Oyster
  id: oyster
  type: treasure
  count: 5
  flavor: Worth the cut fingers.
  effects:
    - pearls: 2

- name: Giant Clam
  id: clam
  type: treasure
  count: 2
  aliases: [Clam]
  flavor: Mind your arm.
  effects:
    - pearls: 4

- name: Jellyfish
  id: jellyfish
  type: hazard
  flavor: Pretty from a distance.
  effects:
    - spill: 2

- name: Shark
  id: shark
  type: hazard
  count: 3
  flavor: Swim now, count later.
  effects:
    - bust
