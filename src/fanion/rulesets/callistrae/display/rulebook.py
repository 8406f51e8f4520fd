"""The rulebook, written from a campaign's own settings."""

from collections.abc import Iterator
from itertools import groupby

from fanion.engine import Message, Phrase, Rule, Rulebook, say, verbatim
from fanion.engine.basics.messages import span
from fanion.rulesets.callistrae.rules import armies
from fanion.rulesets.callistrae.settings import WEEKDAYS, Role, Settings
from fanion.rulesets.callistrae.state import Kind
from fanion.rulesets.callistrae.text.terms import WORKS, in_pr

Rows = list[tuple[Message, Message]]


def rulebook(s: Settings) -> Rulebook:
    introduction = say(
        "These rules follow the system that a French club wrote for its Callistrae campaign. Pr are resource points. "
        "A FAC is a conquest force, which moves; a FAD is a defence force, which stays put. A ruling is Fanion’s "
        "reading where the club’s text is silent or unclear. Fanion has no tie to any game’s publisher."
    )
    return Rulebook(
        introduction,
        [
            (say("Set-up"), list(_set_up(s))),
            (say("Initiative"), list(_initiative(s))),
            (say("Upkeep"), list(_upkeep(s))),
            (say("Movement"), list(_movement(s))),
            (say("Encounters"), [*_before_the_game(s), *_after_the_game(s)]),
            (say("Books and calendar"), list(_books_and_calendar(s))),
            (say("The organiser’s desk"), list(_desk())),
        ],
    )


def _both(first: Message, second: Message) -> Message:
    return say("{first} {second}", first=first, second=second)


def _faces(table: list[Phrase]) -> Rows:
    runs = [(entry, [face for face, _ in run]) for entry, run in groupby(enumerate(table, 1), key=lambda row: row[1])]
    return [(span(faces[0], faces[-1]), verbatim(entry)) for entry, faces in runs]


def _set_up(s: Settings) -> Iterator[Rule]:
    where = say("Any ordinary hex can be a start.") if s.start_anywhere else say("The map marks the starting hexes.")
    yield Rule(
        "CAL-1",
        say("Armies and starts"),
        say(
            "You bring a faction and one FAC of up to {points} points, with at least {needs}. "
            "You pick a free starting hex, and it is yours at once.",
            points=s.starting_points,
            needs=armies.requirements(s, Kind.FAC),
        ),
        _both(
            where,
            say(
                "Picks go in a rolled order, and keep clear of other players’ ground while there is room. If the "
                "organiser starts without you, you land on the first free start with a stand-in list, which you may "
                "swap until it fights or grows."
            ),
        ),
    )
    yield Rule(
        "CAL-2",
        say("Chapters and standings"),
        say("A campaign is played in chapters, on one map."),
        say(
            "A chapter ends after {n:# turn|# turns}, when one player is left, or when the organiser says so. Players "
            "rank by hexes, then victories, then Pr in stock. In a new chapter all three carry over, airborne assaults "
            "renew, and those who were knocked out start again as in CAL-1.",
            n=s.chapter_turns,
        ),
    )


def _initiative(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "CAL-3",
        say("The roll"),
        say("Roll 1D6. On a 6, roll again and add."),
        say("Every further 6 adds a die too.") if s.every_six_adds else say("Only the first 6 adds a die."),
    )
    yield Rule(
        "CAL-4",
        say("Ties"),
        say("Tied players roll again until they differ. This sorts them among themselves, and passes nobody else."),
        say("A 6 adds nothing in a tie-break."),
    )
    yield Rule(
        "CAL-5",
        say("Order of play"),
        say(
            "The highest roll either plays first, or names who does and plays last. The others follow from high to "
            "low. This order holds for the whole turn."
        ),
    )
    yield Rule(
        "CAL-6",
        say("Reconnaissance"),
        say(
            "Roll before the turn’s first {day} 00:00, or spend the turn on reconnaissance: no harvest, no upkeep, "
            "no move. You still defend yourself.",
            day=WEEKDAYS[s.roll_weekday],
        ),
        say(
            "You cannot evade on reconnaissance. A standing order can roll for you as each turn opens. When a turn "
            "opens early, its first {day} is the first that is at least {n:# day|# days} away, and its other deadlines "
            "follow from that.",
            day=WEEKDAYS[s.roll_weekday],
            n=s.early_notice_days,
        ),
    )


def _upkeep(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "CAL-7",
        say("Harvest"),
        say(
            "Each of your hexes yields {n} Pr, and a special hex what the map shows. The organiser’s awards for "
            "challenges and judgements come in with the harvest. Unspent Pr carry over.",
            n=s.hex_yield,
        ),
        say(
            "A player still in the chapter harvests at least {n} Pr. You harvest as soon as you have rolled, so that "
            "one visit is enough to roll, spend and file a move.",
            n=s.least_harvest,
        ),
    )
    yield Rule(
        "CAL-8",
        say("Development"),
        say(
            "A list changes only through development. Every {n} points begun cost 1 Pr: a unit of 35 points costs "
            "{example} Pr. A unit is bought whole, joins an existing force, and can fight at once.",
            n=s.points_per_pr,
            example=armies.price_in_pr(s, 35),
        ),
    )
    yield Rule(
        "CAL-9",
        say("Upgrades and the chart"),
        say(
            "Equipment, options and extra models are paid for in the same way, and cost at least {n} Pr even when they "
            "are worth no points. What you swap out earns nothing back. Each force keeps to the chart.",
            n=s.least_upgrade_price,
        ),
        _both(
            say(
                "What you swap out does leave the unit’s points: a 15-point weapon in place of a 25-point one costs "
                "{n} Pr, and turns a force of 500 points into one of 490.",
                n=armies.upgrade_price(s, 15),
            ),
            say("A role that the chart leaves out, such as dedicated transports, takes no slot."),
        ),
        [(s.role(role), span(least, most)) for role, (least, most) in s.chart.items()],
    )
    yield Rule(
        "CAL-10",
        say("A new FAC"),
        say("A new FAC needs {needs}, all bought in one upkeep.", needs=armies.requirements(s, Kind.FAC)),
        say("Each unit is rounded by itself. The force appears on one of your hexes where no force stands."),
    )
    yield Rule(
        "CAL-11",
        say("Maintenance"),
        say(
            "A unit out of action fights no battle until you pay {n} Pr for it. It can then fight at once.",
            n=s.maintenance_price,
        ),
    )
    yield Rule(
        "CAL-12",
        say("Works and FADs"),
        say("Hexes can hold tank traps, a minefield and an outpost, and an outpost can hold a FAD."),
        say(
            "You build during upkeep, on your own hexes, one of each at most. A FAD needs {needs}. Nothing is built or "
            "raised where an enemy stands. Works go with the hex when it changes hands.",
            needs=armies.requirements(s, Kind.FAD),
        ),
        [(name, in_pr(s.price_of(work))) for work, name in WORKS.items()],
    )


def _movement(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "CAL-13",
        say("Moving in order"),
        say(
            "Movement opens when every upkeep is closed, so that nobody shops after seeing an attack. Players move in "
            "the order of play. Each FAC moves once at most, from hex to adjacent hex, and may stop short or hold."
        ),
    )
    yield Rule(
        "CAL-14",
        say("Reach"),
        say(
            "A FAC goes up to {n:# hex|# hexes} through your own ground, or one hex into neutral, allied or enemy "
            "ground. It can cross {before} of your hexes and then attack, and no more.",
            n=s.steps,
            before=s.steps - 1,
        ),
        say("A hex bought on entry counts as yours, and the move goes on.")
        if s.buy_as_you_go
        else say("The first step into a hex that you do not control ends the move."),
    )
    yield Rule(
        "CAL-15",
        say("The deadline for moves"),
        say(
            "Move by {day} 00:00, or hold for this turn. The organiser may allow more time.",
            day=WEEKDAYS[s.move_weekday],
        ),
        say(
            "You may file a move in secret before your place comes. If by then it is illegal, costs more, or starts a "
            "battle that you did not order, you are asked again. At the deadline the player being waited for holds, "
            "and each one behind gets {n:# hour|# hours} from when their place comes.",
            n=s.grace_hours,
        ),
    )
    yield Rule(
        "CAL-16",
        say("Taking control"),
        say("On entering a hex you may pay to control it."),
        say("A FAC that stands on a hex without controlling it may buy it in a later turn, before it moves."),
        [
            (say("Neutral"), in_pr(s.neutral_price)),
            (say("Enemy"), in_pr(s.enemy_price)),
            (say("Enemy, with tank traps or a minefield"), in_pr(s.one_obstacle_price)),
            (say("Enemy, with both"), in_pr(s.two_obstacles_price)),
        ],
    )
    yield Rule(
        "CAL-17",
        say("Hexes that cannot be bought"),
        say("No hex is bought while another player’s force, even an ally’s, stands on it. Nor is an enemy outpost."),
        say(
            "Entering an enemy outpost starts a battle against its owner’s forces there or, if none stands there, "
            "against a garrison of {n} points.",
            n=s.garrison_points,
        ),
    )
    yield Rule(
        "CAL-18",
        say("Engagements and accords"),
        say(
            "A FAC that enters a hex with an enemy force engages it. Both stop, and fight once everyone has moved. Two "
            "players with an accord share hexes and pass each other in peace. Either may end it during upkeep."
        ),
        say(
            "Allied hexes are not bought. Nobody enters a pending battle, and no accord calls one off. Former allies "
            "still together after the moves fight, the later arrival attacking. Several enemies on a hex are fought "
            "in the order of play, until the attacker is beaten. All your forces on a hex fight together. A FAC with "
            "no fit unit cannot attack."
        ),
    )
    yield Rule(
        "CAL-19",
        say("Airborne assault"),
        say(
            "Instead of moving, a FAC may land anywhere on the map: on a neutral hex, one of yours, or an enemy force. "
            "It can do so {n:# time|# times} in a chapter, and the organiser may grant more.",
            n=s.airborne_assaults,
        ),
        say("The allowance is for each player, not each FAC. An empty enemy hex is no target.")
        if s.airborne_shared
        else say("The allowance is for each FAC, not each player. An empty enemy hex is no target."),
    )
    yield Rule(
        "CAL-20",
        say("Interception and evasion"),
        say(
            "A FAC attacked before it has moved may try to evade, on {n}+ with 1D6. If it succeeds it moves at "
            "once to a free hex, which it may buy, and that is its move. If it fails it is engaged. You get "
            "{tries:# try|# tries} a turn, and none without a free adjacent hex.",
            tries=s.evasions,
            n=s.evade_on,
        ),
        _both(
            say("An evasion is a full move.") if s.evade_full_move else say("An evasion is one hex."),
            say("One success moves one FAC. You cannot evade once your place in the order has passed."),
        ),
    )


def _before_the_game(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "CAL-21",
        say("Committing units"),
        say(
            "You choose which of your fit units on the hex fight, but may not hold back so as to field less than your "
            "opponent."
        ),
        say(
            "Each side commits at least the lesser of the two sides’ fit points. With no fit unit, you lose without a "
            "game."
        ),
    )
    thematic_up_to = max(s.rulebook_up_to, s.thematic_up_to)
    methods = [
        (1, s.rulebook_up_to, say("Rulebook mission")),
        (s.rulebook_up_to + 1, thematic_up_to, say("Thematic mission")),
        (thematic_up_to + 1, 6, say("Random mission")),
    ]
    yield Rule(
        "CAL-22",
        say("Scenario"),
        say("The attacker rolls 1D6 for the kind of scenario."),
        table=[(span(low, high), name) for low, high, name in methods if low <= high],
    )
    yield Rule(
        "CAL-23",
        say("Rulebook mission"),
        say("Roll one die for the mission and one for the deployment. Night falls on turn 1D6+{n}.", n=s.night_bonus),
        table=[(say("Mission {faces}", faces=faces), name) for faces, name in _faces(s.rulebook_missions)]
        + [(say("Deployment {faces}", faces=faces), name) for faces, name in _faces(s.deployments)],
    )
    yield Rule(
        "CAL-24",
        say("Random mission"),
        say(
            "Roll D66. A result that is not listed means a thematic mission. The mission sets its own deployment and "
            "night. Reserves, deep strike and scouts apply, unless it says otherwise."
        ),
        table=[(verbatim(number), verbatim(name)) for number, name in s.random_missions.items()],
    )
    yield Rule(
        "CAL-25",
        say("Thematic mission"),
        say("Roll one die on the table of the attacker’s faction: 1D3 for three missions."),
        _both(
            say("A faction with no table rolls D66 until it names a mission. The organiser may add tables."),
            say("A faction keeps its table under its name in other editions, and lends it to its sub-factions."),
        ),
        [(verbatim(faction.name), say("{value}", value=faction.missions)) for faction in s.factions],
    )
    yield Rule(
        "CAL-26",
        say("Stratagems"),
        say("Before deployment each player draws one stratagem at random."),
        say(
            "The deck is the organiser’s, and both players draw from all of it. A draw is secret until the battle is "
            "reported."
        ),
        [(verbatim(card.name), verbatim(card.effect)) for card in s.stratagems],
    )
    yield Rule(
        "CAL-27",
        say("Attacking from the air"),
        say(
            "An airborne attacker rolls the scenario twice and keeps either. They seize the initiative on {n}+ "
            "instead of {usual}+.",
            n=s.airborne_seize_on,
            usual=s.seize_on,
        ),
    )


def _after_the_game(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "CAL-28",
        say("Victory and draws"),
        say(
            "The winner controls the hex, free of charge. A drawn mission goes to the higher kill score, at 1 VP for "
            "{n} points destroyed or driven off, and then to the better initiative roll of this turn.",
            n=s.points_per_vp,
        ),
        say("Kill scores round down. Reconnaissance counts as the worst initiative."),
    )
    yield Rule(
        "CAL-29",
        say("Retreat"),
        say(
            "The loser picks a free adjacent hex of their own. With none, the winner picks a free adjacent hex that no "
            "enemy of the loser controls. With none of those either, the force is destroyed for good. A player with no "
            "FAC and no FAD is out of the chapter."
        ),
        say(
            "Your own and allied forces never block a retreat. A beaten FAD is destroyed. The hexes of a player who is "
            "out turn neutral. Retreats are settled in the order that results are confirmed."
        ),
    )
    yield Rule(
        "CAL-30",
        say("Retreat after an airborne assault"),
        say(
            "A beaten airborne attacker rolls 1D6 for each unit, which is out of action on {n}+. The FAC flies back "
            "to the hex it left or, if that was conquered, to any of its owner’s; with none, it is destroyed. A "
            "defender beaten from the air goes to any of their hexes or, with none, to a free adjacent hex that the "
            "winner picks.",
            n=s.airborne_loss_on,
        ),
        _both(
            say(
                "The attacker rolls after CAL-31, for units still fit, with no recovery. A hex where an enemy stands "
                "is not available."
            ),
            say("An encircled defender is destroyed, whatever hexes they hold elsewhere.")
            if s.encircled_from_the_air
            else say("An encircled defender is destroyed only if they have no hex to go to."),
        ),
    )
    yield Rule(
        "CAL-31",
        say("Out of action"),
        say(
            "A unit that ends the game destroyed, routed or fleeing is out of action, as is a vehicle that is at least "
            "immobilised. Roll 1D6 for each: on {n}+ it only fell back, and stays fit.",
            n=s.recover_on,
        ),
    )
    yield Rule(
        "CAL-32",
        say("Strategic withdrawal"),
        say(
            "At the start of your turn at the table, you may test the Leadership of your {hq}, even fleeing, or "
            "else of your best unbroken unit. If you fail, your turn ends after compulsory moves, and you may try "
            "again on the next. If you pass, the game ends and your opponent wins. Each of your units in melee "
            "or fleeing rolls 1D6, and on {n} or less is out of action, giving no VP.",
            hq=s.role(Role.HQ),
            n=s.withdrawal_loss_up_to,
        ),
        say("The test is 2D6, equal or under. For those units, this roll replaces CAL-31."),
    )


def _books_and_calendar(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "CAL-33",
        say("The campaign roster"),
        say(
            "Your roster shows your stock of Pr, your forces and their lists, your units out of action, and your "
            "journal."
        ),
    )
    yield Rule(
        "CAL-34",
        say("Calendar and silence"),
        say("Deadlines follow the campaign’s time zone. 00:00 is the midnight that begins the day."),
        _both(
            say(
                "Rolls fall due at least {notice:# hour|# hours} after a turn opens. The turn ends "
                "{days:# day|# days} after that week’s Monday, and a battle still unreported then falls to the "
                "organiser, once it has had {confirm:# hour|# hours} to be played. Your upkeep closes when you confirm "
                "it, or {choice:# hour|# hours} after the last roll; filing a move closes nothing. If you are silent, "
                "you maintain what you can afford, the costliest units first, unless your standing order says "
                "otherwise. Any other choice waits {choice:# hour|# hours}. After that, a silent winner of the "
                "initiative plays first, an intercepted player follows their standing order (the mover’s clock stops "
                "meanwhile), all fit units are committed, the first scenario is kept, and a landing or retreat goes "
                "to the first legal hex. Tie-breaks roll themselves. A report stands after {confirm:# hour|# hours} "
                "without a dispute.",
                notice=s.notice_hours,
                days=s.turn_days,
                choice=s.choice_hours,
                confirm=s.confirm_hours,
            ),
            say("The next turn opens as soon as every battle is settled.")
            if s.early_turns
            else say("A turn that is played out early waits for its last day."),
        ),
    )


def _desk() -> Iterator[Rule]:
    yield Rule(
        "CAL-35",
        say("Battles that are not played"),
        say("Opponents agree on a date, or on a stand-in. Failing that, the organiser ends the battle or carries it."),
        say(
            "A player who does not come loses as in CAL-28 and CAL-29, with no roll for losses. With no date or no "
            "report, nobody wins: the attacker goes back to the hex it left or, failing that, to the nearest free "
            "one. Where the attacker holds the outpost, the defender leaves instead. A carried battle locks its hex "
            "and forces through the next turn’s moves, and takes effect after them. It keeps its units, scenario and "
            "initiative. None is carried out of a chapter’s last turn."
        ),
    )
    yield Rule(
        "CAL-36",
        say("Leaving and joining"),
        say("The organiser may retire a player, or admit one."),
        say(
            "A retired player’s forces leave the map, their hexes turn neutral, and their unplayed battles are "
            "dropped with no winner. A late joiner lands where the organiser says, with a stand-in list to swap as in "
            "CAL-1, and plays from the next roll for initiative."
        ),
    )
    yield Rule(
        "CAL-37",
        say("Rulings and live play"),
        say("The organiser may set stocks, victories, hexes, works, forces and accords by hand, always in public."),
        say(
            "No ruling touches a hex where a battle is pending. A campaign taken over from paper goes on from the "
            "start of a turn, before its harvest. At live pace nothing waits for the calendar, and real dice may be "
            "used for initiative, evasion and losses."
        ),
    )
