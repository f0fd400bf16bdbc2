"""Games played by OpenSpiel, written as logs. Tests judge a few, and a benchmark a thousand."""

import pyspiel

NAMES = ("Ann", "Bo", "Cy", "Di")
_PASSING = {0: "none", 1: "left", 2: "across", 3: "right"}


def hearts(random):
    """One hand: the log's header, its passes, its plays as (seat, card), and the scores."""
    state = pyspiel.load_game("hearts").new_initial_state()
    direction = random.randrange(4)
    state.apply_action(direction)
    steps = []
    while not state.is_terminal():
        action = random.choice(state.legal_actions())
        if not state.is_chance_node():
            steps.append((state.current_player(), state.action_to_string(state.current_player(), action)))
        state.apply_action(action)
    header = ["game: hearts", f"players: {', '.join(NAMES)}", "target: 1", f"passing: {_PASSING[direction]}"]
    # OpenSpiel's reward is 26 less the points.
    return (
        header,
        steps[:-52],
        steps[-52:],
        {n: 26 - int(r) for n, r in zip(NAMES, state.returns(), strict=True)},
    )


def hearts_log(header, passes, plays):
    lines = [f"{NAMES[seat]}: pass {card}" for seat, card in passes]
    return "\n".join([*header, *lines, *(f"{NAMES[seat]}: play {card}" for seat, card in plays)])


def revoked(plays, random):
    """The plays with one card that followed suit swapped for a later one, and the two places; or None.

    Only a card that lost its trick, to one that loses it too, is swapped, so that the order of play stays.
    """
    order = "23456789TJQKA"

    def takes(index, card):
        trick = plays[index - index % 4 :][:4]
        led = trick[0][1][1]
        rivals = [order.index(c[0]) for n, (_, c) in enumerate(trick) if c[1] == led and n != index % 4]
        return card[1] == led and order.index(card[0]) > max(rivals, default=-1)

    pairs = [
        (early, late)
        for early, (seat, card) in enumerate(plays)
        for late, (other, later) in enumerate(plays)
        if early >= 4 and late > early and other == seat and early % 4 and late % 4
        if card[1] == plays[early - early % 4][1][1] != later[1] != plays[late - late % 4][1][1]
        if not any(takes(index, c) for index in (early, late) for c in (card, later))
    ]
    if not pairs:
        return None
    early, late = random.choice(pairs)
    swapped = list(plays)
    swapped[early], swapped[late] = plays[late], plays[early]
    return swapped, early, late


def goofspiel(random):
    """A log, and the scores."""
    game = pyspiel.load_game("goofspiel", {"num_cards": 13, "returns_type": "total_points"})
    state, lines = game.new_initial_state(), ["game: goofspiel", "players: Ann, Bo"]
    left = [set(range(1, 14)) for _ in range(3)]

    def write(who, verb, numbers, action):
        numbers.remove(action + 1)
        return f"{who}: {verb} {action + 1}"

    while not state.is_terminal():
        if state.is_chance_node():
            action = random.choice(state.legal_actions())
            lines.append(write("table", "draw", left[2], action))
            state.apply_action(action)
        else:
            bids = [random.choice(state.legal_actions(seat)) for seat in (0, 1)]
            lines += random.sample([write(NAMES[s], "bid", left[s], bids[s]) for s in (0, 1)], 2)
            state.apply_actions(bids)
    # OpenSpiel plays the last round by itself. Its bids have one answer each, so a log may leave them out.
    lines.append(f"table: draw {left[2].pop()}")
    return "\n".join(lines), {name: int(r) for name, r in zip(NAMES, state.returns(), strict=False)}
