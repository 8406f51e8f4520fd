"""The rulebook, written from a battle's own settings, and the quick reference that is drawn from it."""

from collections.abc import Iterator
from itertools import pairwise

from fanion.engine import Line, Message, Panel, Rule, Rulebook, say, verbatim
from fanion.rulesets.coe.defaults import GROUNDS, OBJECTIVES, SEASON_ROLLS
from fanion.rulesets.coe.rules import objectives
from fanion.rulesets.coe.rules.set_up.deployment import contents
from fanion.rulesets.coe.settings import Settings
from fanion.rulesets.coe.state import View
from fanion.rulesets.coe.text.terms import SEASONS


def rulebook(s: Settings) -> Rulebook:
    introduction = say(
        "These are a French club’s optional rules for Clash of Empires: one ancient or medieval battle, on a table of "
        "180 × 120 cm. SV is an army’s strategy value, DL discipline and ML morale. Fanion runs the procedure, keeps "
        "the secrets and scores; the base game’s own rules are not here. A ruling is Fanion’s reading where the club’s "
        "text is silent or unclear. Fanion has no tie to any game’s publisher."
    )
    return Rulebook(
        introduction,
        [
            (say("Before the battle"), [*_opening(s), *_laying_out(s)]),
            (say("Special deployments"), list(_special(s))),
            (say("During the battle"), list(_during(s))),
            (say("Victory"), list(_victory(s))),
        ],
    )


def reference(view: View) -> list[Panel]:
    return [
        Panel(
            rule.title,
            [
                Line(rule.text, rule=rule.number),
                *(Line(say("{first}: {second}", first=a, second=b)) for a, b in rule.table),
            ],
        )
        for rule in list(_during(view.settings))[1:]
    ]


def _opening(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "COE-1",
        say("Armies"),
        say(
            "Each player enters an army: its SV, its general and commanders with their points and traits, and its "
            "units, each "
            "with its points, models, type, order and DL, and whether it is drilled."
        ),
        say("Both armies are public. An artillery unit is one gun, and its models are the crew."),
    )
    yield Rule(
        "COE-2",
        say("Initiative"),
        say(
            "Roll 1D6 + SV. Add 1 if at least {one}% of your points are light cavalry or skirmishers, and 2 if at "
            "least {two}% are. Shock cavalry does not count. The higher total has the initiative.",
            one=s.light_percent[0],
            two=s.light_percent[1],
        ),
        say(
            "Your points include those of your general and commanders. The 2 replaces the 1, a unit counts once, and "
            "a tie is rolled again."
        ),
    )
    yield Rule(
        "COE-3",
        say("Season"),
        say(
            "The holder of the initiative rolls 1D6. If the lower SV is to choose and they are equal, each rolls a die."
        ),
        table=[(verbatim(face), SEASON_ROLLS[rolled]) for face, rolled in enumerate(s.seasons, 1)],
    )
    summer, autumn, winter, spring = s.zone_depths
    long_winter = say("120 cm along your edge from the left, {n} cm deep", n=winter)
    shapes = [
        say("Your whole edge, {n} cm deep", n=summer),
        say("A triangle on your whole edge, {n} cm deep on the left", n=autumn),
        long_winter if s.winter_along_long_edge else say("The whole left edge, {n} cm wide", n=winter),
        say(
            "The right half of your edge, {n} cm deep, less a {corner} cm corner toward the centre",
            n=spring,
            corner=spring // 2,
        ),
    ]
    yield Rule(
        "COE-4",
        say("Deployment zones"),
        say("The season shapes your zone. Your opponent’s is the same, from their own side."),
        say("The club’s text leaves open which way the winter zone runs, so that is a house rule."),
        list(zip(SEASONS.values(), shapes, strict=True)),
    )
    yield Rule(
        "COE-5",
        say("Climate and terrain"),
        say(
            "The holder of the initiative picks the climate and 1 to {most} pieces, at least one of them the "
            "climate’s compulsory piece. One of the others may be a river or road. The opponent brings the number "
            "to {n}.",
            most=s.holders_pieces,
            n=s.table_pieces,
        ),
        say(
            "There is one river or road at most in all. These climates were written for Fanion: the first piece "
            "of each is compulsory."
        ),
        [
            (verbatim(c.name), say("{pieces}", pieces=[s.pieces[kind].name for kind in (c.compulsory, *c.others)]))
            for c in s.climates.values()
        ],
    )


def _laying_out(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "COE-6",
        say("Scouts"),
        say(
            "You have {n} mounted scouts, and as many on foot as your SV. The table is six zones of 60 × 60 cm. Place "
            "scouts one at a time, in turn. The holder of the initiative says who starts.",
            n=s.mounted_scouts,
        ),
    )
    yield Rule(
        "COE-7",
        say("Patrols"),
        say(
            "Where both have scouts, each rolls a die for each scout and keeps the best. The higher wins, and then "
            "the more mounted scouts; otherwise roll again. The loser’s scouts leave."
        ),
    )
    yield Rule(
        "COE-8",
        say("Scouted zones"),
        say(
            "In turn, take a zone that your scouts hold. Leave it empty, or put the centre of one of the pieces "
            "in it. Each piece is used once. The holder of the initiative says who starts."
        ),
    )
    yield Rule(
        "COE-9",
        say("Zones with no scouts"),
        say(
            "The holder of the initiative takes them one by one, and both roll a die. On a tie the zone stays empty. "
            "Otherwise the higher picks the piece, and the lower places it."
        ),
    )
    yield Rule(
        "COE-10",
        say("Knowing the ground"),
        say("Whoever holds more zones now has the initiative, and says who plays first."),
        say("On a tie it stays where it was."),
    )
    yield Rule(
        "COE-11",
        say("Baggage"),
        say(
            "Place your baggage, which is your rally point, against a table edge in your deployment zone. The holder "
            "of the initiative says who starts."
        ),
    )
    yield Rule(
        "COE-12",
        say("Secret objectives"),
        say("Each rolls 2D6 in secret, and chooses on 11 or 12."),
        say(
            "Fanion judges 2, 4 and 7 from the losses; units of equal cost count alike, and one that is broken but "
            "still on the table does not fulfil objective 2. You claim the others, which "
            "reveals them. Your opponent confirms, or a roll-off settles it. A claim that fails may be made again."
        ),
        [(say("{n}. {wave}", n=n, wave=name), objectives.terms(s, n)) for n, name in OBJECTIVES.items()],
    )
    yield Rule(
        "COE-13",
        say("The five waves"),
        say("The holder of the initiative chooses to deploy first or second. Both deploy each wave before the next."),
        table=[(verbatim(n), name) for n, name in contents(s).items()],
    )
    yield Rule(
        "COE-14",
        say("The free move"),
        say(
            "When your opponent has nothing to deploy in a wave, your units on the table may move {n} cm, once each. "
            "Artillery may not.",
            n=s.free_move,
        ),
        say("As in the club’s example, it is the player who did deploy that moves."),
    )


def _special(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "COE-15",
        say("Face-down tokens"),
        say(
            "Troops that you hold back are listed, each under a face-down token: reserve, left flank or right flank. "
            "Your opponent sees which troops, and never which token, so a reserve can bluff as a flank march."
        ),
        say(
            "This comes before the five waves. A unit in ambush is listed like the others. A test turns its token "
            "face up."
        ),
    )
    yield Rule(
        "COE-16",
        say("Reserves"),
        say(
            "At least {n}% of your units deploy at the start. A reserve enters in your own turn, by any table "
            "edge of your deployment zone, if it passes a DL test.",
            n=s.deployed_percent,
        ),
        say(
            "A DL test is 2D6, equal to or under the modified DL. A unit tests once a turn, and a character needs no "
            "test. {late}",
            late=say("Troops that never arrive count as fled.")
            if s.latecomers_flee
            else say("Troops that never arrive are no loss."),
        ),
    )
    yield Rule(
        "COE-17",
        say("The flank march"),
        say(
            "You may send one: {n:# unit|# units} of infantry, cavalry or light chariots, with a commander or the "
            "general. He leads only units of the main list, or allies of his own nation.",
            n=s.most_marchers,
        ),
        say("One unit is enough. Fanion takes your word on nations."),
    )
    yield Rule(
        "COE-18",
        say("Its arrival"),
        say(
            "You may start testing from turn {first}, and must then test every turn. The entry point is at most "
            "{n} cm beyond your zone on that flank, and {n} cm further each later turn. Test on the lowest DL "
            "plus the commander’s bonus, −1 with undrilled infantry in close order, and −1 for each earlier "
            "failure. On a pass it arrives at the start of your next turn, within {near} cm of the edge and of "
            "its first unit. It may charge, and measures that turn from the marker.",
            first=s.flank_from_turn,
            near=s.flank_spread,
            n=s.flank_step,
        ),
        say("Where your zone does not touch that edge, count from your corner. You set the marker anew at each test."),
    )
    yield Rule(
        "COE-19",
        say("Ambush"),
        say(
            "With no flank march, you may hide one infantry unit in open or skirmish order. A marker goes in "
            "every piece that allows an ambush, outside the enemy’s zone. When an enemy passes within {near} cm "
            "of one, roll 1D6 and remove the marker. On {n}+ the unit may spring, to deploy and shoot or to "
            "charge. A unit that never springs is no loss.",
            near=s.ambush_range,
            n=s.ambush_on,
        ),
        say(
            "A piece is where its centre is. These allow an ambush: {pieces}.",
            pieces=[p.name for p in s.pieces.values() if p.ambush],
        ),
    )


def _during(s: Settings) -> Iterator[Rule]:
    yield Rule("COE-20", say("Length"), say("The game lasts {n:# turn|# turns}.", n=s.turns))
    yield Rule(
        "COE-21",
        say("Skirmishers and cavalry"),
        say(
            "Skirmishers see all round and block no sight, but shooting through them is at −1. Formed friends may "
            "charge through them: they test DL to re-form behind, or rout. An enemy may charge a unit behind "
            "them, and they react as if charged. Cavalry needs a front of {n} to charge. Shock cavalry manoeuvres "
            "as close order.",
            n=s.cavalry_front,
        ),
    )
    yield Rule(
        "COE-22",
        say("Slings"),
        say(
            "They reach {n} cm. Stationary at short range they may shoot twice, wounding on {twice}+ instead of "
            "{once}+. The target’s save then improves by 1, none becoming 6+, and a 1 or 2 always fails.",
            n=s.sling_range,
            once=s.sling_wounds_on[0],
            twice=s.sling_wounds_on[1],
        ),
    )
    yield Rule(
        "COE-23",
        say("Cannon"),
        say(
            "It cannot move and fire, and fires straight ahead. Call a range of {n} cm at most. The ball lands "
            "that far plus {times:tenths} × the artillery die (2, 4, 6, 8, 10 or a misfire), and bounces by a "
            "second die, or not at all on a misfire. Hills and very difficult ground stop it. Models on the "
            "bounce die on {kill}+, with no save. {shaken} losses or more force a morale test.",
            times=5 * s.cannon_step,
            kill=s.cannon_kills_on,
            shaken=s.shaken_by,
            n=s.cannon_range,
        ),
        say(
            "The bounce is {times:tenths} × its die too. A morale test is 2D6, equal to or under the ML.",
            times=5 * s.cannon_step,
        ),
    )
    yield Rule(
        "COE-24",
        say("Organ gun"),
        say(
            "It cannot move and fire, and fires straight ahead. The template starts at {n} cm × the artillery "
            "die. Models under it die on {kill}+, and save at −1. It may fire at a charger if it did not fire "
            "last turn.",
            n=s.organ_step,
            kill=s.organ_kills_on,
        ),
    )
    yield Rule(
        "COE-25",
        say("Misfires"),
        say("Roll 1D6. Fanion remembers each gun’s state."),
        say("A misfire counts as that turn’s shot. A gun with no crew left is lost."),
        _misfires(s),
    )
    yield Rule(
        "COE-26",
        say("Cavalry panic"),
        say(
            "Cavalry within {n} cm of artillery or arquebus fire tests DL or panics, unless it is drilled.",
            n=s.panic_range,
        ),
    )
    yield Rule(
        "COE-27",
        say("Ground"),
        say(
            "Clear ground has no effect. Difficult ground bars forced marches, hinders phalanxes and takes 1D6 off a "
            "charge; chariots lose 2D6 from every move while even partly in it. Very difficult ground takes 1D6 off "
            "the move and 2D6 off the charge of close-order, open-order and mounted troops, and destroys chariots. "
            "Nobody enters impassable ground. A unit with a save of 3+ or better tests DL on entering difficult or "
            "very difficult ground, or is disordered."
        ),
        say(
            "Chariots that charge in difficult ground lose both. Fords and shallow water are difficult; snow and thin "
            "scrub are clear."
        ),
        [
            (name, say("{pieces}", pieces=found))
            for ground, name in GROUNDS.items()
            if (found := [piece.name for piece in s.pieces.values() if piece.ground is ground])
        ],
    )


def _misfires(s: Settings) -> list[tuple[Message, Message]]:
    effects = [
        say("The gun and its crew are destroyed"),
        say("One of the crew dies, no shot, and an ML test"),
        say("No shot this turn or next"),
        say("No shot this turn"),
    ]
    bands = zip(pairwise([0, *s.misfire_up_to, 6]), effects, strict=True)
    return [
        (verbatim(f"{low + 1}–{high}" if high > low + 1 else high), text) for (low, high), text in bands if high > low
    ]


def _victory(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "COE-28",
        say("Army rating"),
        say(
            "A unit is worth its points divided by {n}, to the nearest whole number, a general {general} and a "
            "commander {commander}. Their sum is the army rating.",
            n=s.points_per_vp,
            general=s.general_vp,
            commander=s.commander_vp,
        ),
        say("Halves go up."),
    )
    yield Rule(
        "COE-29",
        say("Victory points"),
        say(
            "You score the full worth of an enemy unit that is destroyed, broken or fled, and of a character who is "
            "killed; half that of a unit under half its starting models; {baggage} for looting the baggage; and "
            "{objective} for your objective. Objective 4 scores instead of the baggage.",
            baggage=s.baggage_vp,
            objective=s.objective_vp,
        ),
        say(
            "Halves are kept exact. Either player may enter a loss, of troops that are on the table. An objective "
            "that Fanion judges counts at once, "
            "and shows only to you."
        ),
    )
    yield Rule(
        "COE-30",
        say("The break point"),
        say(
            "You win on reaching {n}% of the enemy’s rating. If nobody has after the last turn, it is a draw.",
            n=s.break_percent,
        ),
        say(
            "This is checked as each loss or claim is confirmed. Losses that could end the battle, under any objective "
            "that is still secret, wait for the other player to confirm them. Objectives 6 and 8 are claimed after the "
            "last turn, when all claims count together. If both get there at once, the larger share of the enemy’s "
            "rating wins, and equal shares draw. A player may concede."
        ),
    )
