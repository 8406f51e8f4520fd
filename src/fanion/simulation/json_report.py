"""An experiment's result as the JSON that `fanion simulate --json` prints."""

from dataclasses import asdict
from typing import Any

from fanion.simulation.statistics import Share
from fanion.simulation.tallies import Result, Tally


def as_data(result: Result) -> dict[str, Any]:
    """Returns the result as plain data, which docs/lab.md describes."""
    compared = result.compare(result.tallies[0].measures)
    differences = {name: {"mean": mean, "beyond_chance": beyond} for name, (mean, beyond) in compared.items()}
    other = {"against": _tally_data(result.tallies[1]), "differences": differences} if result.tallies[1:] else {}
    return _tally_data(result.tallies[0]) | {"seconds": result.seconds} | other


def _tally_data(tally: Tally) -> dict[str, Any]:
    def shown(share: Share) -> dict[str, Any]:
        return asdict(share) | {"rate": share.rate, "interval": share.interval()}

    return {
        **{name: getattr(tally, name) for name in ("runs", "finished", "stuck", "decisions", "battles")},
        "starts": {
            start: shown(share) | {"beyond_chance": bool(share.beyond(1 / tally.sides, len(tally.starts)))}
            for start, share in sorted(tally.starts.items())
        },
        **{
            name: shown(getattr(tally, name))
            for name in ("sensible_wins", "halfway_leader_wins", "with_elimination", "drawn")
        },
        "turns": [
            {
                "battles_each": turn.battles_each.value,
                "quiet": turn.quiet.rate,
                "tables": turn.tables.value,
                "leader_wins": turn.leader_wins.rate,
                "eliminated": turn.eliminated,
            }
            for turn in tally.turns
        ],
        "places": dict(sorted(tally.places.items())),
    }
