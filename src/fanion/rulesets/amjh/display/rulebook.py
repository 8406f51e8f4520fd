"""The rulebook, written from a campaign's own settings."""

from collections.abc import Iterator

from fanion.engine import Message, Rule, Rulebook, say, verbatim
from fanion.rulesets.amjh.defaults import BOXES
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.text.terms import in_pr


def rulebook(s: Settings) -> Rulebook:
    introduction = say(
        "These rules follow the campaign that the AMJH club wrote for Heavy Gear Blitz. TV is threat value, PL "
        "priority level, PR repair points, VP victory points and OP objective points. A ruling is Fanion’s reading "
        "where the club’s text is silent or unclear. Fanion has no tie to any game’s publisher."
    )
    return Rulebook(
        introduction,
        [
            (say("Set-up"), list(_set_up(s))),
            (say("Movement"), list(_movement(s))),
            (say("Combat"), list(_combat(s))),
            (say("Logistics"), list(_logistics(s))),
            (say("Reorganisation"), list(_reorganisation(s))),
            (say("Victory"), list(_victory())),
        ],
    )


def _by_level(figures: list[int]) -> list[tuple[Message, Message]]:
    return [(say("PL {n}", n=level), verbatim(figure)) for level, figure in enumerate(figures, 1)]


def _set_up(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "AMJ-1",
        say("The map and the teams"),
        say("The campaign is fought over {n} square sectors.", n=len(s.map.terrain) if s.map else s.columns * s.rows),
        say(
            "The grid is {columns} by {rows}, for {teams} teams. Each has an edge of its own, the short ones first, "
            "and deploys there under seal. The campaign lasts {turns:# turn|# turns}, unless the organiser ends it "
            "sooner.",
            columns=s.map.size[0] if s.map else s.columns,
            rows=s.map.size[1] if s.map else s.rows,
            teams=len(s.team_sizes) or s.teams,
            turns=s.turns,
        ),
        [
            (
                say("Joining late"),
                say(
                    "Once armies are built, a newcomer gets one army of {tv} TV with no list, on their team’s edge, "
                    "and no PR. They draw an objective when the next turn opens.",
                    tv=s.starting_tv,
                ),
            ),
            (
                say("Leaving"),
                say(
                    "Your armies are withdrawn and your bases stay. You forfeit a battle that is not yet reported, "
                    "unless an ally is in it. You rank after those who play on."
                ),
            ),
            (
                say("Rulings by hand"),
                say(
                    "The organiser may set any stock, score, base, objective or army. Everyone is told that they did, "
                    "and a secret figure is told only to those who may see it."
                ),
            ),
        ],
    )
    yield Rule(
        "AMJ-2",
        say("Armies"),
        say(
            "You share {tv} TV between at most {n:# army|# armies}, in multiples of {step}, and give each the PL that "
            "you like. An army is made of combat groups of models.",
            tv=s.starting_tv,
            n=s.most_armies,
            step=s.tv_step,
        ),
        say(
            "A list may come to less than its multiple, never more. You may give a bare TV instead, and write its "
            "list during any movement phase. If the organiser starts without you, you get one such army."
        ),
    )
    yield Rule(
        "AMJ-3",
        say("Personal objectives"),
        say("You are given a secret objective, which is worth extra VP."),
        say(
            "Each player draws from the organiser’s list when turn 1 opens, so two may draw the same. The organiser "
            "marks an objective as fulfilled once it is revealed: when you claim it, or at the end."
        ),
        [(verbatim(objective.name), verbatim(objective.text)) for objective in s.objectives],
    )
    yield Rule(
        "AMJ-4",
        say("Fog"),
        say("Everyone sees where an army stands. Its enemies see neither its TV nor its list."),
        say(
            "Allies see each other’s armies. The two teams in a battle learn each other’s TV and PL, as does an "
            "organiser who does not play. Scores are public, so a settled battle shows its ratio. Your PR are known "
            "to you alone."
        ),
    )


def _movement(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "AMJ-5",
        say("Movement points"),
        say(
            "You have {n:# movement point|# movement points} a turn, to share between your armies. Each moves one "
            "army by one sector, never diagonally.",
            n=s.movement_points,
        ),
    )
    yield Rule(
        "AMJ-6",
        say("Secret orders"),
        say("Everyone gives their orders in secret, and all the moves are shown together."),
        say(
            "You can change yours until the last are in, or for {n:# hour|# hours}. Your allies do not see them. With "
            "no orders you hold. Only where armies end counts, so they may pass each other or swap.",
            n=s.orders_hours,
        ),
    )
    yield Rule(
        "AMJ-7",
        say("An organiser who plays"),
        say("At the club, the organiser read everyone’s orders, so their ally chose their moves."),
        say(
            "Here an organiser who plays sees only their own seat’s secrets. Any player may name an ally to give "
            "their orders."
        )
        if s.ally_orders
        else say("Here an organiser who plays sees only their own seat’s secrets, and gives their own orders."),
    )
    yield Rule(
        "AMJ-8",
        say("Engagements"),
        say(
            "Enemies who end in one sector must fight. With several armies there, you pick the one that fights. "
            "Allies there agree on one."
        ),
        say(
            "A sector has one battle a turn. With no choice or agreement in {n:# hour|# hours}, the highest TV "
            "fights. Where three teams or more meet, the organiser pairs two of them or, failing that, the dice do.",
            n=s.choice_hours,
        ),
    )
    yield Rule(
        "AMJ-9",
        say("Merged armies"),
        say("If both sides agree, each may field two armies of the sector as one. They part again at reorganisation."),
        say(
            "Two allies may merge as well. A merged army has the higher PL, and each of its owners records its whole "
            "result. Silence is a refusal. Fanion keeps the two lists apart, and they cannot be combined that turn, "
            "except under AMJ-23."
        ),
    )
    yield Rule(
        "AMJ-10",
        say("Scenarios"),
        say("The organiser names each battle’s scenario, and may fit it to the sector or to uneven forces."),
        say(
            "They write one or take one of these. After {n:# hour|# hours}, the dice pick one. The players then have "
            "{days:# day|# days}, after which an unreported battle falls to the organiser.",
            n=s.choice_hours,
            days=s.battle_days,
        ),
        [(verbatim(scenario.name), verbatim(scenario.text)) for scenario in s.scenarios],
    )
    yield Rule(
        "AMJ-11",
        say("A turn with no battle"),
        say(
            "Play goes straight on. The organiser may then apply the variant: that turn has no logistics or "
            "reorganisation, and the next moves are made in the open, one player at a time. The lowest success level "
            "goes first, then the others {order}. The organiser breaks ties.",
            order=say("from the lowest up") if s.ascending else say("from the highest down"),
        ),
        say(
            "Without the variant, logistics and reorganisation take place. With it, nobody gains PR either. The "
            "organiser has {n:# hour|# hours} to apply it, and each open move as long.",
            n=s.choice_hours,
        )
        if s.offer_variant
        else say("This campaign does not use the variant. Logistics and reorganisation take place as usual."),
    )


def _combat(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "AMJ-12",
        say("Stand-ins and forfeits"),
        say(
            "If you cannot play, you may name a stand-in. Failing that, your opponent scores {vp} VP for {op} OP.",
            vp=s.forfeit_vp,
            op=s.forfeit_op,
        ),
        say(
            "A stand-in sees the list that they play, and their result is yours. {ratio} Whoever is absent "
            "records 0 VP for the usual OP of their PL, so that staying away protects no lead.",
            ratio=say("A forfeit is multiplied by the ratio.")
            if s.forfeit_ratio
            else say("A forfeit is not multiplied by the ratio."),
        ),
        [
            (say("One side does not come"), say("It forfeits.")),
            (say("No date is found"), say("The battle is void: no VP, no OP and no damage.")),
            (say("Nobody reports it"), say("The battle is void: no VP, no OP and no damage.")),
            (
                say("The organiser carries it"),
                say(
                    "It is fought after the next moves. Until then its armies cannot move, be repaired, be reinforced "
                    "or reorganise, and no army may move into its sector."
                ),
            ),
        ],
    )
    yield Rule(
        "AMJ-13",
        say("Support points"),
        say(
            "From turn {first} you have only the support points that you buy before the game, at {n} PR each, up "
            "to the base game’s limit.",
            first=s.support_from_turn,
            n=s.support_price,
        ),
        say("The limit for a side is in this table. Points bought for a game that is forfeited are refunded."),
        _by_level(s.most_support),
    )
    yield Rule(
        "AMJ-14",
        say("The combat ratio"),
        say(
            "Divide the higher TV by the lower, and round to the nearest whole number, halves up. The side with the "
            "lower TV multiplies its VP by that ratio. 1500 against 1000 gives 2, 1250 against 500 gives 3, and 1000 "
            "against 750 gives 1."
        ),
        say(
            "An army’s TV is that of its living models, plus what its list left unspent at set-up: a list of 1495 in "
            "an army of 1500 counts for 1500. A side counts for at least {n} here. An army with no "
            "living model leaves the map. It comes back on its team’s edge once one is replaced.",
            n=s.least_ratio_tv,
        ),
    )
    yield Rule(
        "AMJ-15",
        say("The report"),
        say("The two sides report together: each army’s PL, each side’s VP, and the damage to each model."),
        say(
            "The report also holds each side’s OP, prefilled from this table. One side sends it, and it stands unless "
            "the other disputes it within {n:# hour|# hours}. Each player records their own damage, which the enemy "
            "does not see, or says that there was none. A stand-in records it for the player replaced, and the two "
            "share that record. An army with no list records TV lost. Nobody retreats: armies still together after the "
            "next move fight again.",
            n=s.confirm_hours,
        ),
        _by_level(s.usual_op),
    )


def _logistics(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "AMJ-16",
        say("Income"),
        say(
            "Each turn you gain {base} + {each} × VP in PR. What you do not spend carries over.",
            base=s.income,
            each=s.income_per_vp,
        ),
        say(
            "The VP are this turn’s, {when}. You have {n:# hour|# hours} to spend and reorganise. If you stay "
            "silent, nothing changes.",
            when=say("after the ratio") if s.income_after_ratio else say("before the ratio"),
            n=s.logistics_hours,
        ),
    )
    yield Rule(
        "AMJ-17",
        say("Repairs"),
        say("You pay for each damage box, and its armour comes back with it. Damage that you do not repair stays."),
        say(
            "Boxes are crossed in order and repaired from the worst, so a model at heavy damage has a light box to "
            "pay for too. A dead model is replaced whole, with its equipment. Each infantry base is a model."
        ),
        [
            *((BOXES[box], in_pr(price)) for box, price in s.box_prices.items()),
            (say("An infantry base"), in_pr(s.infantry_price)),
            (say("A dead model"), in_pr(s.dead_price)),
            *(
                (
                    say("Track: {name}", name=profile.name),
                    say("{value}", value=[BOXES[box] for box in profile.boxes] or say("none")),
                )
                for profile in s.profiles
            ),
        ],
    )
    yield Rule(
        "AMJ-18",
        say("Purchases"),
        say("1 PR buys {n} TV of equipment, of a new model for a group, or of a new combat group.", n=s.tv_per_pr),
        say("Each piece of equipment, model or new group is rounded up. An army with no list regains TV at this rate."),
    )
    yield Rule(
        "AMJ-19",
        say("Tactical advantages"),
        say(
            "{move} PR buy one more movement point for the next turn. {spy} PR tell you the TV of an enemy army in an "
            "adjacent sector.",
            move=s.movement_price,
            spy=s.intelligence_price,
        ),
        say(
            "Its sector is that of one of your armies, or shares a side with it. Your whole team learns the TV of "
            "that moment, and the enemy is not told."
        ),
    )
    yield Rule(
        "AMJ-20",
        say("Bases"),
        say(
            "Where you have an army and no enemy has, {build} PR build a base and {capture} PR capture an enemy’s. "
            "The sector is then yours.",
            build=s.base_price,
            capture=s.capture_price,
        ),
        say("A sector holds one base. Bases are public, and matter only to personal objectives."),
    )


def _reorganisation(s: Settings) -> Iterator[Rule]:
    yield Rule(
        "AMJ-21",
        say("Regrouping"),
        say(
            "You may combine or split armies that share a sector, and move models between groups. The result must be "
            "legal."
        ),
        say(
            "Fanion checks that you keep between 1 and {n} armies, and that no model is lost or doubled. Multiples of "
            "{step} bind at set-up only, and the base game’s composition rules are your word. The last turn has no "
            "reorganisation.",
            n=s.most_armies,
            step=s.tv_step,
        ),
    )
    yield Rule(
        "AMJ-22",
        say("Broken groups"),
        say(
            "When its losses leave a group unplayable, its models join other groups. Each that cannot is eliminated, "
            "and you gain {n} PR.",
            n=s.elimination_pr,
        ),
        say(
            "This is only for models that survived a death in their group, and never pays more than AMJ-18 would "
            "charge for the model. The whole group is broken up, and the dead left in it are struck off."
        ),
    )
    yield Rule(
        "AMJ-23",
        say("Dissolving an army"),
        say("An army under {n} TV may be dissolved into another of yours, in whatever sector.", n=s.dissolve_under),
    )


def _victory() -> Iterator[Rule]:
    yield Rule(
        "AMJ-24",
        say("Success level"),
        say("VP and OP add up over the turns. Your success level is your VP divided by your OP, times 100."),
        say("Levels are compared exactly and shown to one decimal. With no OP, yours shows as a dash and ranks as 0."),
    )
    yield Rule(
        "AMJ-25",
        say("The winner"),
        say("The highest success level at the end wins. VP from personal objectives break a tie."),
        say("They count for nothing else. A tie that remains is shared."),
    )
