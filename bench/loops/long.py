"""An agent with a long loop, for timing a step that has much history."""

from functools import partial
from random import Random

from loops.steps import Agent, Events, System, Tool, call, day, digits, prose, says

TOOLS = (
    Tool("list_bins", "List the storage bins of an aisle.", {"aisle_id": "string"}),
    Tool("get_bin", "Get the stock in one bin.", {"bin_id": "string"}),
)


def stocktaker(fewest: int, most: int) -> Agent:
    return Agent("stocktake", TOOLS, partial(_stocktake, fewest, most))


def _stocktake(fewest: int, most: int, rng: Random) -> Events:
    yield System("You audit a warehouse. Check each bin of the aisle in turn, then sum up.")
    aisle = f"AISLE-{digits(rng, 4)}"
    bins = [f"BIN-{n}" for n in rng.sample(range(100_000, 1_000_000), rng.randint(fewest, most))]
    yield says(rng, f"Audit {aisle}.", f"Please count the stock in {aisle}.", f"What's in {aisle}?")
    yield call("first", "list_bins", {"aisle_id": aisle}, {"aisle_id": aisle, "bins": bins})
    counts = [rng.randint(0, 400) for _ in bins]
    for name, count in zip(bins, counts, strict=True):
        stock = {"sku": f"SKU-{digits(rng, 7)}", "quantity": count, "unit": "each"}
        counted = {"on": day(rng), "by": f"scanner-{digits(rng, 2)}"}
        result = {"bin_id": name, "stock": stock, "last_count": counted, "sealed": count % 5 == 0}
        yield call("loop", "get_bin", {"bin_id": name}, result)
    yield prose(rng, f"{aisle} has {len(bins)} bins", f"they hold {sum(counts)} items")
