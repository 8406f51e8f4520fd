"""The journal's sentences, and the rulebook."""

from fanion.engine import Rule, Rulebook, say
from fanion_league.state import Settings

PHRASES = {
    "turn.opened": say("Turn {n} opens. Challenges are due by {due:when}."),
    "challenge.sent": say("{who:seat} challenges {other:seat} for {hex:place}."),
    "challenge.passed": say("{who:seat} issues no challenge."),
    "match.won": say("{who:seat} wins, and holds {hex:place}."),
    "league.ended": say("The league is over. First place: {who:seat}."),
}


def rulebook(settings: Settings) -> Rulebook:
    start = say("Each player begins with a starting hex and the hexes round it.")
    challenge = say(
        "In a turn’s first {n:# day|# days}, you may name one hex beside your own, or anywhere if you hold none. "
        "Its holder defends it. If nobody does, you choose your opponent.",
        n=settings.challenge_days,
    )
    armies = say(
        "Armies are of {n} points. For each hex that you are behind your opponent, add {bonus}, up to {most}.",
        n=settings.points,
        bonus=settings.bonus,
        most=settings.most_bonus,
    )
    prize = say("Play within {n:# more day|# more days}. The winner takes or keeps the hex.", n=settings.battle_days)
    end = say("After {n:# turn|# turns}, the most hexes wins. Victories break a tie.", n=settings.turns)
    rules = [
        Rule("LEA-1", say("Set-up"), start),
        Rule("LEA-2", say("Challenges"), challenge),
        Rule("LEA-3", say("Catching up"), armies),
        Rule("LEA-4", say("Battles"), prize),
        Rule("LEA-5", say("Final standings"), end),
    ]
    return Rulebook(say("Challenge, fight, take a hex."), [(say("League"), rules)])
