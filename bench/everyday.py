"""Rules from office, shop, school and home work, all taught in one file. No model."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from harness.cases import Case, distinct, save, seeded, shuffled
from harness.driver import teach_then_ask
from harness.options import common_options, fraction
from harness.report import print_details, print_tallies
from kinds import Kind, load

TAUGHT_PER_KIND = 20
UNSEEN_PER_KIND = 50


def draw(kind: Kind, seed: int) -> list[Case]:
    rng = seeded(seed, "everyday", kind.__name__)
    pairs = distinct(lambda: kind(rng), TAUGHT_PER_KIND + UNSEEN_PER_KIND, key=lambda pair: pair[0])
    # Late draws lean to rare inputs once the common ones are used up, so mix before splitting.
    return [Case(request, answer, kind.__name__) for request, answer in shuffled(pairs, rng)]


def with_noise(cases: Sequence[Case], noise: float, rng: Random) -> list[Case]:
    """Spoils that share of one kind's outputs, by a slip of a digit or a paste from another row."""
    noisy = list(cases)
    for place in rng.sample(range(len(cases)), round(noise * len(cases))):
        true = cases[place].output or ""
        others = [case.output for case in cases if case.output != true]
        slips = any(map(str.isdigit, true)) and rng.random() < 0.5
        spoiled = _slip(true, rng) if slips else rng.choice(others or [true + "?"])
        noisy[place] = replace(cases[place], output=spoiled)
    return noisy


def _slip(text: str, rng: Random) -> str:
    place = rng.choice([at for at, character in enumerate(text) if character.isdigit()])
    return text[:place] + rng.choice("123456789".replace(text[place], "")) + text[place + 1 :]


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--set", choices=("tuning", "frozen", "all"), default="tuning", help="default: tuning")
    add("--noise", type=fraction, default=0.0, help="the share of taught outputs to corrupt")
    options = parser.parse_args()
    names = ("tuning", "frozen") if options.set == "all" else (options.set,)
    sets = {name: load(name) for name in names}

    taught: list[Case] = []
    unseen: list[Case] = []
    for kind in (kind for kinds in sets.values() for kind in kinds):
        cases = draw(kind, options.seed)
        rng = seeded(options.seed, "noise", kind.__name__)
        taught += with_noise(cases[:TAUGHT_PER_KIND], options.noise, rng)
        unseen += cases[TAUGHT_PER_KIND:]
    taught = shuffled(taught, seeded(options.seed, "lesson"))
    unseen = shuffled(unseen, seeded(options.seed, "test"))
    save(options.write, f"everyday-{options.set}-teach", taught)
    save(options.write, f"everyday-{options.set}-test", unseen)

    replies = teach_then_ask(options.binary, taught, unseen)
    results = {}
    for name, kinds in sets.items():
        members = {kind.__name__ for kind in kinds}
        results[f"{name} ({len(kinds)} kinds)"] = [r for r in replies if r.case.kind in members]
    title = f"Everyday rules without the model, seed {options.seed}, {options.noise:.0%} noise"
    print_tallies(title, "Set", results)
    if options.verbose:
        for name, group in results.items():
            print_details(name, group)


if __name__ == "__main__":
    main()
