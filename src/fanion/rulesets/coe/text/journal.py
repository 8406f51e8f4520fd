"""The wording of events, of the terms of sums, and of accounts. Keys are part of the stored format."""

from fanion.engine import Message, say
from fanion.rulesets.coe.defaults import OBJECTIVES
from fanion.rulesets.coe.state import Token
from fanion.rulesets.coe.text.terms import SEASONS, TOKENS

PHRASES: dict[str, Message] = {
    "account.vp": say("VP"),
    "term.losses": say("losses"),
    "term.baggage": say("baggage"),
    "term.objective": say("objective"),
    "army.entered": say("{who:seat} fields {army}: SV {sv}, army rating {rating}."),
    "initiative.won": say("{dice1} + {a} against {dice2} + {b}: {who:seat} has the initiative."),
    "initiative.tied": say("{dice1} + {a} against {dice2} + {b}: a tie. Roll again."),
    "roll_off.won": say("{dice1} against {dice2}: {who:seat} wins the roll-off."),
    "roll_off.tied": say("{dice1} against {dice2}: a tie. Roll again."),
    "season.offered": say("{dice} for the season: {who:seat} chooses it."),
    "season.tied": say("{dice} for the season, and the SV are equal: roll off for the choice."),
    "starter.named": say("{who:seat} says who starts: {other:seat}."),
    "climate.picked": say("{who:seat} picks the climate: {climate}."),
    "terrain.picked": say("{who:seat} picks terrain: {pieces}."),
    "scout.mounted": say("{who:seat} sends a mounted scout to {place:place}."),
    "scout.foot": say("{who:seat} sends a scout on foot to {place:place}."),
    "patrol.won": say("In {place:place}, {dice1} against {dice2}. {a} beats {b}: {who:seat} holds it."),
    "patrol.outridden": say(
        "In {place:place}, {dice1} against {dice2}. {who:seat} has more mounted scouts, and holds it."
    ),
    "patrol.tied": say("In {place:place}, {dice1} against {dice2}, with as many mounted scouts. Roll again."),
    "piece.placed": say("{who:seat} places a piece in {place:place}: {piece}."),
    "zone.emptied": say("{who:seat} leaves {place:place} empty."),
    "wild.won": say("For {place:place}, {dice1} against {dice2}: {who:seat} picks the piece."),
    "wild.tied": say("For {place:place}, {dice1} against {dice2}: it stays empty."),
    "wild.picked": say("{who:seat} picks the piece for {place:place}: {piece}."),
    "initiative.earned": say("With {a:# zone|# zones} to {b}, {who:seat} has the initiative."),
    "first.named": say("{who:seat} says who plays first: {other:seat}."),
    "baggage.placed": say("{who:seat} places the baggage."),
    "objective.rolling": say("{who:seat} rolls a secret objective."),
    "objective.rolled": say("{dice} for your objective."),
    "objective.kept": say("{who:seat} has read their objective."),
    "troops.held": say("{who:seat} holds back, under face-down tokens: {troops}."),
    "troops.none_held": say("{who:seat} holds nothing back."),
    "ambush.laid": say("{who:seat} puts ambush markers in {places:place}."),
    "deployer.named": say("{who:seat} says who deploys first: {other:seat}."),
    "wave.deployed": say("{who:seat} deploys wave {n}: {troops}."),
    "wave.shifted": say("{who:seat} takes a free move of {n} cm: {troops}."),
    "turn.opened": say("Turn {n}: {who:seat} plays."),
    "turns.over": say("The last turn is over."),
    "reserve.arrived": say("{unit}: {dice} against DL {n}. It arrives from reserve."),
    "reserve.late": say("{unit}: {dice} against DL {n}. It stays in reserve."),
    "reserve.joined": say("{unit} arrives from reserve."),
    "flank.passed": say("{dice} against {n}: it arrives at the start of {who:seat}’s next turn."),
    "flank.failed": say("{dice} against {n}: it is late, and tests again next turn."),
    "flank.arrived": say(
        "{who:seat}’s flank march arrives: {troops}. Set it within {near} cm of the edge and of its first "
        "unit. It may charge, measuring from the marker."
    ),
    "ambush.ready": say("{dice} for the marker in {place:place}: {who:seat}’s ambush may spring."),
    "ambush.missed": say("{dice} for the marker in {place:place}: nothing stirs."),
    "ambush.waited": say("{who:seat} lets the enemy pass in {place:place}."),
    "ambush.shoot": say("Ambush in {place:place}! {unit}: the unit deploys, and may shoot."),
    "ambush.charge": say("Ambush in {place:place}! {unit}: the unit charges."),
    "cannon.fired": say("{unit} fires: {dice}. The ball lands at {called} + {times:tenths} × {die} = {n} cm."),
    "cannon.bounced": say(
        "{dice}: it bounces {times:tenths} × {die}, from {start} to {end} cm. Models on the way die on {kill}+."
    ),
    "cannon.stuck": say("{dice}: it does not bounce, and stays at {start} cm."),
    "cannon.shook": say("With {n} losses or more, the unit takes a morale test."),
    "organ.fired": say("{unit} fires: {dice}. The template starts at {times} × {die} = {n} cm."),
    "gun.misfired": say("{unit} misfires: {dice}."),
    "misfire.1": say("{dice}: the gun blows up with its crew."),
    "misfire.2": say("{dice}: one of the crew dies, and there is no shot. The unit takes an ML test."),
    "misfire.3": say("{dice}: the powder is damp. No shot this turn or next."),
    "misfire.4": say("{dice}: no shot this turn."),
    "wounds.sling": say("Slings, on {on}+: {dice}. {n:# wound|# wounds}."),
    "wounds.cannon": say("The cannonball, on {on}+: {dice}. {n:# model dies|# models die}."),
    "wounds.organ": say("The organ gun, on {on}+: {dice}. {n:# wound|# wounds}."),
    "wounds.saved": say("Saves, on {on}+: {dice}. {n:# model dies|# models die}."),
    "panic.passed": say("{unit}: {dice} against DL {n}. It does not panic."),
    "panic.failed": say("{unit}: {dice} against DL {n}. It panics."),
    "reform.passed": say("{unit}: {dice} against DL {n}. It re-forms behind the charge."),
    "reform.failed": say("{unit}: {dice} against DL {n}. It routs."),
    "morale.passed": say("{dice} against ML {n}: passed."),
    "morale.failed": say("{dice} against ML {n}: failed."),
    "ground.slowed": say("{unit}: {dice}. It loses {n} from this move."),
    "ground.passed": say("{unit}: {dice} against DL {n}. It keeps its order."),
    "ground.failed": say("{unit}: {dice} against DL {n}. It is disordered."),
    "ground.wrecked": say("{unit} drives into very difficult ground."),
    "loss.halved": say("{unit} ({who:seat}): under half strength."),
    "loss.broken": say("{unit} ({who:seat}): the unit is broken, and still on the table."),
    "losses.confirmed": say("{who:seat} confirms the losses."),
    "loss.gone": say("{unit} ({who:seat}): the unit is lost."),
    "loss.killed": say("{unit} ({who:seat}) is killed."),
    "baggage.looted": say("{who:seat}’s baggage is looted."),
    "claim.none": say("{who:seat} claims nothing."),
    "claim.disputed": say("{who:seat} disputes the claim."),
    "claim.granted": say("{who:seat}’s objective is met."),
    "claim.refused": say("{who:seat}’s claim fails."),
    "break.reached": say("{who:seat} breaks the enemy army."),
    "break.both": say("Both armies break at once, in equal measure."),
    "break.none": say("Neither army is broken."),
    "battle.conceded": say("{who:seat} concedes."),
    "battle.won": say("The battle is over: {who:seat} wins."),
    "battle.drawn": say("The battle is over, and is a draw."),
}
for _season, _name in SEASONS.items():
    PHRASES[f"season.rolled.{_season}"] = say("{dice} for the season: {season}.", season=_name)
    PHRASES[f"season.chosen.{_season}"] = say("{who:seat} chooses the season: {season}.", season=_name)
for _side in (Token.LEFT, Token.RIGHT):
    PHRASES[f"flank.{_side}"] = say(
        "{who:seat}’s flank march: {troops}. {flank}, {n} cm from their own edge.", flank=TOKENS[_side]
    )
for _number, _name in OBJECTIVES.items():
    PHRASES[f"claim.made.{_number}"] = say("{who:seat} claims their objective: {name}.", name=_name)
    PHRASES[f"objective.shown.{_number}"] = say("{who:seat}’s objective was: {name}.", name=_name)

NEWS = frozenset(
    {
        "army.entered",
        "initiative.earned",
        "reserve.arrived",
        "reserve.joined",
        "flank.arrived",
        "ambush.shoot",
        "ambush.charge",
        "misfire.1",
        "loss.halved",
        "loss.broken",
        "loss.gone",
        "loss.killed",
        "baggage.looted",
        "claim.granted",
        "break.reached",
        "battle.conceded",
        "battle.won",
        "battle.drawn",
    }
)
