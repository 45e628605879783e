"""Where the trees of the sample forest stand, as a CSV file for each kind."""

from pathlib import Path

import numpy as np

SPACING = 11.0  # Metres.
TREES = ("oak", "oak", "autumn-oak", "poplar", "acacia")
STAND_SIDE = 7  # Trees. Each stand has a kind that prevails in it.


def plant_forest(side: int, folder: Path) -> None:
    """So many trees along each side of a jittered grid round the origin, and a few wells among them."""
    random = np.random.default_rng(1)
    count = side * side
    rows, columns = np.divmod(np.arange(count), side)
    prevailing = random.integers(len(TREES), size=(side, side))[rows // STAND_SIDE, columns // STAND_SIDE]
    kinds = np.array(TREES)[np.where(random.random(count) < 0.6, prevailing, random.integers(len(TREES), size=count))]
    kinds[random.random(count) < 0.03] = "well"
    x, z = (SPACING * (cells - side / 2 + 0.7 * random.random(count)) for cells in (columns, rows))
    table = np.column_stack([x, np.zeros(count), z, random.uniform(0, 360, count), random.uniform(0.7, 1.2, count)])
    for kind in (*TREES[1:], "well"):
        np.savetxt(folder / f"{kind}.csv", table[kinds == kind], "%.2f", ",", header="x,y,z,yaw,scale", comments="")
