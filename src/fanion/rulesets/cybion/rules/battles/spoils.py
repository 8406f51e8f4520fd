"""The arithmetic of a report, in counts alone: the winner, PR, capsules and damage. Index 0 is the attacker."""

from dataclasses import dataclass

from fanion.engine import Answer
from fanion.engine.parts.ledgers import Terms
from fanion.rulesets.cybion.defaults import Scenario
from fanion.rulesets.cybion.settings import Settings
from fanion.rulesets.cybion.state import TableBattle
from fanion.rulesets.cybion.text.terms import letter

ROLES = ("attacker", "defender")
CONTESTED, NOBODY = "contested", "nobody"


@dataclass(frozen=True, slots=True)
class Spoils:
    winner: int
    pr: list[Terms]
    """The terms of each side's PR."""
    takers: list[int | None]
    """The side that gets each objective, or None for a contested pile of a depot, which is pooled."""
    pooled: int
    handed_over: int
    """The most capsules that the loser hands over. They may carry fewer."""
    damage: int

    @property
    def defenders_share(self) -> int:
        """CYB-20: returns the defender's half of the pooled capsules, with the odd one."""
        return (self.pooled + 1) // 2

    def capsules(self, battle: TableBattle, side: int) -> int:
        won = sum(size for size, taker in zip(battle.objectives or [], self.takers, strict=True) if taker == side)
        return won + (self.defenders_share if side else self.pooled - self.defenders_share)


def reckon(settings: Settings, battle: TableBattle, report: Answer) -> Spoils:
    sizes, kp = battle.objectives or [], [report["kp"][role] for role in ROLES]
    holders = [report["objectives"][letter(n)] for n in range(len(sizes))]
    winner = _winner(settings, holders, kp, report["wiped_out"])
    takers = _takers(holders, kp, winner, on_depot=battle.depot is not None)
    annihilation = battle.scenario is Scenario.ANNIHILATION
    factor = settings.damage_if_lost if winner else settings.damage_if_won
    broken = report["wiped_out"] in ROLES or report["routed"]
    usually, in_a_rout = settings.handed_over
    handed_over = in_a_rout if abs(kp[0] - kp[1]) >= settings.rout_from else usually
    return Spoils(
        winner=winner,
        pr=[_pr(settings, battle, kp[side], won=side == winner, broken=broken) for side in (0, 1)],
        takers=takers,
        pooled=sum(size for size, taker in zip(sizes, takers, strict=True) if taker is None),
        handed_over=handed_over if annihilation else 0,
        damage=kp[0] * factor if battle.depot and not annihilation else 0,
    )


def _winner(settings: Settings, holders: list[str], kp: list[int], wiped_out: str) -> int:
    """CYB-10: returns the winning side, by objectives, then KP, then the setting for ties. A wiped-out army loses."""
    if wiped_out in ROLES:
        return 1 - ROLES.index(wiped_out)
    attack, defence = ((holders.count(role), points) for role, points in zip(ROLES, kp, strict=True))
    return int(defence > attack if settings.ties_to_attacker else defence >= attack)


def _pr(settings: Settings, battle: TableBattle, kp: int, *, won: bool, broken: bool) -> Terms:
    """Returns the terms of one side's PR (CYB-11, and CYB-19 on a depot)."""
    left, right = battle.figures
    if won:
        raised = battle.depot and (settings.factor_in_annihilation or battle.scenario is not Scenario.ANNIHILATION)
        return [("term.table", left), ("term.kills", kp * (settings.depot_kp_factor if raised else 1))]
    return [] if broken else [("term.table", right), ("term.kills", kp)]


def _takers(holders: list[str], kp: list[int], winner: int, *, on_depot: bool) -> list[int | None]:
    """Returns who gets each objective (CYB-12, and CYB-20 on a depot).

    At equal KP, contested capsules go to each side in turn, the winner first.
    """
    takers: list[int | None] = []
    for n, holder in enumerate(holders):
        if holder != CONTESTED:
            takers.append(ROLES.index(holder) if holder in ROLES else winner)
        elif on_depot:
            takers.append(None)
        elif kp[0] != kp[1]:
            takers.append(kp.index(max(kp)))
        else:
            already_shared = holders[:n].count(CONTESTED)
            takers.append((winner + already_shared) % 2)
    return takers
