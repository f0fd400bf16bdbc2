"""Pig: roll as often as you dare."""

from cardwright.rules import Card, Move, Objection, Race, Steps, Verb


class Pig(Race):
    effects = ("points", "bust")
    verbs = (
        Verb("roll", "Taking a turn", also=["throw"]),
        Verb("stop", "Taking a turn", also=["hold", "bank"]),
    )

    def setup(self) -> None:
        self.die = tuple(self.cards("face"))

    def run(self) -> Steps[int]:
        roll, stop = self.roll(self.die), self.may("stop")
        while True:
            face = yield roll
            if face.has("bust"):
                self.say(f"The count of {self.count} is lost.")
                return 0
            self.count += int(face.amount("points"))
            if (yield stop):
                self.say(f"{self.name} collects {self.count}.")
                return self.count

    @classmethod
    def spellings(cls, card: Card) -> list[str]:
        return [str(card.fields["pips"])] if "pips" in card.fields else []

    def objection(self, seat: int, move: Move) -> Objection | None:
        if move.verb == "stop" and seat == self.player:
            return Objection("a turn has at least one roll")
        return None
