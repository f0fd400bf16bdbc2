# What each effect means, and the words printed for it, are in game.yaml.
# A card's picture is art/<id>.svg. `aliases` are other names that a log may use.

# Locations

- name: The Street
  id: street
  type: location
  designer: Emile
  effects:
    - start

- name: Science Research Lab
  id: lab
  type: location
  designer: Emile
  aliases: [Lab, Science Lab, Research Lab]

- name: Ice Cream Truck
  id: ice-cream-truck
  type: location
  designer: Emile
  aliases: [Truck, Ice Cream]
  effects:
    - {atk: 3, who: chicken}

- name: Cruise Ship
  id: cruise-ship
  type: location
  designer: Lex
  aliases: [Ship, Cruise]
  effects:
    - {atk: 1, who: chicken}
    - {hp: 2, who: chicken}

- name: Oil Rig
  id: oil-rig
  type: location
  designer: Lex
  aliases: [Rig]
  effects:
    - {def: 2, who: chicken}
    - {hp: 1, who: chicken}

- name: Fancy Restaurant
  id: restaurant
  type: location
  designer: Stasia
  aliases: [Restaurant]
  effects:
    - break: 5

- name: Space Shuttle
  id: space-shuttle
  type: location
  designer: Courtney
  aliases: [Shuttle]
  effects:
    - {def: -2, who: chicken}
    - {hp: 3, who: chicken}

- name: On a Train
  id: train
  type: location
  designer: Courtney
  aliases: [Train]
  effects:
    - {atk: 2, who: chicken}

- name: Community Center
  id: community-center
  type: location
  designer: Courtney
  aliases: [Community Centre, Center, Centre]
  effects:
    - {def: -2, who: peter}
    - {hp: 3, who: peter}

- name: Back Alley
  id: back-alley
  type: location
  designer: Andrew
  aliases: [Alley]
  effects:
    - {atk: 2, who: peter}

- name: Peter's House
  id: house
  type: location
  designer: Sean
  aliases: [House]
  effects:
    - {atk: 3, who: peter}

- name: The Drunken Clam
  id: drunken-clam
  type: location
  designer: Sean
  aliases: [Clam]
  effects:
    - {atk: 1, who: peter}
    - {hp: 2, who: peter}

- name: Crane
  id: crane
  type: location
  designer: Sean
  effects:
    - {def: 2, who: peter}
    - {hp: 1, who: peter}

# Characters

- name: Chicken
  id: chicken
  type: character
  designer: Emile
  effects:
    - fighter
    - attacks-first

- name: Peter
  id: peter
  type: character
  designer: Emile
  effects:
    - fighter
    - draws-first

- name: Lois
  id: lois
  type: character
  designer: Lex
  effects:
    - chooses-location

- name: Chris
  id: chris
  type: character
  designer: Courtney
  aliases: [Chick Wife]
  effects:
    - places-location

- name: Herbert
  id: herbert
  type: character
  designer: Lex
  effects:
    - moves-anywhere

- name: Joe
  id: joe
  type: character
  designer: Sean
  effects:
    - move-steps: 2

- name: Meg
  id: meg
  type: character
  designer: Lex
  flavor: “Shut up, Meg!”
  effects:
    - loses-fight

- name: Stewie
  id: stewie
  type: character
  designer: Courtney
  effects:
    - extra-draws: 1

- name: Homer Simpson
  id: homer
  type: character
  designer: Andrew
  aliases: [Homer]
  effects:
    - {atk: 2, who: chicken}
    - {def: -1, who: peter}

- name: Quagmire
  id: quagmire
  type: character
  designer: Sean
  aliases: [Quamire]
  effects:
    - {atk: 2, who: peter}
    - {def: -1, who: chicken}

- name: Brian
  id: brian
  type: character
  effects:
    - may-switch

- name: Brian's Dead
  id: brians-dead
  type: character
  aliases: [Brian Is Dead]
  effects:
    - discard-card: brian
    - discard-sidekicks: 1
    - discard-self

# Actions

- name: Broken Beer Bottle
  id: bottle
  type: action
  designer: Courtney
  aliases: [Bottle, Beer Bottle, Broken Bottle]
  effects:
    - atk: 1

- name: Pawtucket Beer
  id: pawtucket-beer
  type: action
  designer: Stasia
  aliases: [Pautucket Beer, Pawtucket]
  effects:
    - atk: 1

- name: Wrench
  id: wrench
  type: action
  designer: Lex
  effects:
    - atk: 2

- name: "????????"
  id: mystery
  type: action
  designer: Courtney
  aliases: [Mystery, "???"]
  effects:
    - atk: 2

- name: Help from Rupert
  id: rupert
  type: action
  designer: Andrew
  aliases: [Rupert]
  effects:
    - atk: 3

- name: Big Burger
  id: burger
  type: action
  designer: Sean
  aliases: [Burger]
  effects:
    - atk: 3

- name: Tripped over Stewie
  id: tripped
  type: action
  designer: Stasia
  aliases: [Tripped]
  effects:
    - atk: -1

- name: Sent Back in Time
  id: back-in-time
  type: action
  designer: Andrew
  aliases: [Back in Time, Sent Back]
  effects:
    - atk: -2

- name: Giant Violin
  id: violin
  type: action
  designer: Sean
  aliases: [Violin]
  effects:
    - def: 1

- name: Trash Can Lid
  id: trash-can-lid
  type: action
  designer: Emile
  aliases: [Lid, Trash Can]
  effects:
    - def: 2

- name: Copy Machine
  id: copy-machine
  type: action
  designer: Courtney
  aliases: [Copier]
  effects:
    - def: -1

- name: Car Door
  id: car-door
  type: action
  designer: Lex
  aliases: [Door]
  effects:
    - def: -2

- name: Jeremy Irons Cereal
  id: cereal
  type: action
  designer: Emile
  aliases: [Cereal, Jeremy Irons]
  effects:
    - def: -2

- name: Dirty Joke
  id: dirty-joke
  type: action
  designer: Lex
  aliases: [Joke]
  effects:
    - cant-attack

- name: Lois Is in the Mood
  id: in-the-mood
  type: action
  designer: Stasia
  aliases: [In the Mood, Mood]
  effects:
    - cant-attack

- name: Surfin' Bird
  id: surfin-bird
  type: action
  designer: Andrew
  aliases: [Surfing Bird, Bird]
  effects:
    - attacks: 2

- name: I Can't Believe It's Not Butter
  id: butter
  type: action
  designer: Emile
  aliases: [Butter, Not Butter]
  effects:
    - attacks: 2

- name: Team Up
  id: team-up
  type: action
  count: 4
  designer: Andrew
  effects:
    - recruit: 1

- name: Bullet Proof Vest
  id: vest
  type: action
  designer: Emile
  aliases: [Vest]
  effects:
    - item
    - def: 2

- name: Baseball Bat
  id: baseball-bat
  type: action
  designer: Emile
  aliases: [Bat]
  effects:
    - item
    - atk: 2

- name: Silver Platter
  id: silver-platter
  type: action
  designer: Emile
  aliases: [Platter]
  effects:
    - item
    - def: 1

- name: Roll of Quarters
  id: quarters
  type: action
  designer: Emile
  aliases: [Quarters]
  effects:
    - item
    - atk: 1

- name: Lose an Item
  id: lose-an-item
  type: action
  count: 2
  designer: Stasia
  aliases: [Loose an Item, Lose Item]
  effects:
    - lose-items: 1

- name: Take an Item
  id: take-an-item
  type: action
  count: 2
  designer: Stasia
  aliases: [Take Item]
  effects:
    - take-items: 1
