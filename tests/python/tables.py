"""Generated tables whose truth is known."""

import numpy as np
import pandas as pd

REGIONS = np.array(["north", "south", "east", "west"])
FILLERS = np.array(["the", "order", "came", "on", "a", "day", "when", "we", "were", "at", "home"])


def orders(rows: int, seed: int = 1) -> tuple[pd.DataFrame, pd.Series]:
    """A column of each type. Of the numbers, only `weight` matters."""
    random = np.random.default_rng(seed)
    weight, region = random.normal(size=rows), random.choice(REGIONS, rows)
    broken, express = random.random((2, rows)) < 0.3
    notes = [
        " ".join([*random.choice(FILLERS, 6), "broken" if is_broken else "fine"])
        for is_broken in broken
    ]
    frame = pd.DataFrame(
        {
            "weight": weight,
            "noise": np.where(random.random(rows) < 0.1, np.nan, random.normal(size=rows)),
            "region": region,
            "shop": pd.Categorical(random.integers(1, 6, rows)),
            "express": express,
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 90, rows), "D"),
            "note": notes,
        }
    )
    cost = 2 * weight + (region == "north") + express + 2 * broken + random.normal(0, 0.3, rows)
    return frame, pd.Series(cost, name="cost")


def verdicts(cost: pd.Series) -> pd.Series:
    return pd.Series(np.where(cost > 3, "dear", "cheap"), name="verdict")
