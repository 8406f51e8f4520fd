"""A measurement, beside its target."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: str
    target: str
    met: bool
    detail: str = ""
    """What it was worked out from."""

    def __str__(self) -> str:
        verdict = "met" if self.met else "MISSED"
        return f"{self.name:<48}{self.value:>8}  {self.target:<15}{verdict:<8}{self.detail}".rstrip()


def at_least(name: str, value: float, target: float, detail: str = "", unit: str = "x") -> Figure:
    return Figure(name, f"{value:.2f}{unit}", f"at least {target:g}{unit}", value >= target, detail)


def at_most(name: str, value: float, target: float, detail: str = "", unit: str = "x") -> Figure:
    return Figure(name, f"{value:.2f}{unit}", f"at most {target:g}{unit}", value <= target, detail)
