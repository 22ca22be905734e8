"""The solver's times on one core, as rounds of the yardstick in the same run. POSIX only."""

import random
import statistics
import tempfile
import time

from measure import command, yardstick

import holecard

chance = random.Random(1)


def new_shoe():
    return [count - chance.randrange(6) for count in holecard.Rules.parse("casino").full_shoe]


def seen():
    return chance.choices("A23456789T", k=10)


# Low cards against a 2 or an ace are the slowest hands.
JOBS = {
    "whole solve": (lambda: holecard.expected_value("casino", new_shoe()), 1_250_000),
    "one hand": (lambda: holecard.odds("2 3", "2", seen=seen()), 70_000),
    "one pair": (lambda: holecard.odds("2 2", "A", seen=seen()), 280_000),
}


def seconds(job, times=20):
    start = time.process_time()
    for _ in range(times):
        job()
    return (time.process_time() - start) / times


def first_run():
    with tempfile.TemporaryDirectory() as cache:
        for run in ("first", "later"):
            cost = command("chart", NUMBA_CACHE_DIR=cache)
            print(f"holecard chart, {run} run: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    first_run()
    with yardstick() as speed:
        for name, (job, target) in JOBS.items():
            job()
            runs = [(seconds(job), speed()) for _ in range(7)]
            rounds = statistics.median(taken * rate for taken, rate in runs)
            taken = statistics.median(taken for taken, _ in runs)
            print(f"{name}: {taken * 1e3:.1f} ms, {rounds:,.0f} rounds (target {target:,})")
