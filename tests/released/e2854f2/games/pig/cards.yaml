- name: One
  id: one
  type: face
  pips: 1
  effects:
    - bust

- name: Two
  id: two
  type: face
  pips: 2
  effects:
    - points: 2

- name: Three
  id: three
  type: face
  pips: 3
  effects:
    - points: 3

- name: Four
  id: four
  type: face
  pips: 4
  effects:
    - points: 4

- name: Five
  id: five
  type: face
  pips: 5
  effects:
    - points: 5

- name: Six
  id: six
  type: face
  pips: 6
  effects:
    - points: 6

- name: How to Play
  id: rules
  type: rules
  text: |-
    **Roll** the die, and add what it shows to your count.
    **Stop** to add the count to your score, or roll again.
    **A {find('one').pips}** ends your turn, and the count is lost.
    The first to **{settings.target.value}** wins.
