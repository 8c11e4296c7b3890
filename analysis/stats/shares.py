from dataclasses import dataclass
from math import sqrt

Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    n: int

    @property
    def value(self) -> float | None:
        return self.count / self.n if self.n else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for small classes and shares near 0 or 1."""
        if not self.n:
            return 0.0, 1.0
        centre = self.count + Z_95**2 / 2
        reach = Z_95 * sqrt(self.count * (self.n - self.count) / self.n + Z_95**2 / 4)
        width = self.n + Z_95**2
        return max(0.0, (centre - reach) / width), min(1.0, (centre + reach) / width)
