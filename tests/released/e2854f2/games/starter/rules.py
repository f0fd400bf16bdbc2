"""The rules, for `cardwright referee`, `play` and `simulate`. They name no card: they run its effects."""

from random import Random

from cardwright.rules import Pile, Race, Request, Steps, Verb


class PearlDiver(Race):
    effects = ("pearls", "spill", "bust")
    # The verbs of a log, each with the rulebook's heading that a fault cites.
    verbs = (Verb("draw", "Taking a turn"), Verb("stop", "Scoring"))

    def run(self) -> Steps[int]:
        """One dive. It returns the points that the diver gains."""
        self.reef = Pile(self.cards())
        self.shuffle(self.reef)
        while self.reef:
            card = yield self.draw(self.reef)
            if card.has("bust"):
                self.say(f"{self.name} drops a net of {self.count}.")
                return 0
            self.count = max(0, self.count + card.amount("pearls") - card.amount("spill"))
            if (yield self.may("stop")):
                break
        self.say(f"{self.name} surfaces with {self.count}.")
        return self.count

    def bot_careful(self, request: Request, random: Random) -> bool | None:
        """A player for `play --bot Bo=careful`: it stops with a quarter of the target. None dives on."""
        return True if 4 * self.count >= self.settings["target"] else None
