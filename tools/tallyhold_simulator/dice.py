"""The bots' chance."""

from random import Random


class Dice(Random):
    def percent(self, likelihood: float) -> bool:
        return 100 * self.random() < likelihood

    def about(self, mean: float) -> int:
        """A whole number that is `mean` on average, so that many short visits earn what one long one does."""
        return int(mean * self.uniform(0.5, 1.5) + self.random())
