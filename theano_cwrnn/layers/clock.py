"""How a hidden layer is cut into modules (§4.3.1)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Clock:
    """Modules of equal size, or as near as ``size`` allows, from the fastest to the slowest."""

    size: int
    periods: tuple[int, ...] = (1,)
    origin: int = 0  # the first word's t
    slow_feeds_fast: bool = True
    ticking: bool = True  # if not, every module fires at every word and only the mask is left

    def unit_periods(self) -> NDArray[np.int32]:
        """The period at which each unit fires."""
        return self._module_periods() if self.ticking else np.ones(self.size, np.int32)

    def mask(self) -> NDArray[np.bool_]:
        """Block-triangular: ``mask[j, i]`` says whether unit j feeds unit i."""
        periods = self._module_periods()
        feeds = np.greater_equal if self.slow_feeds_fast else np.less_equal
        return feeds.outer(periods, periods)

    def _module_periods(self) -> NDArray[np.int32]:
        modules = np.arange(self.size) * len(self.periods) // self.size
        return np.array(self.periods, np.int32)[modules]
