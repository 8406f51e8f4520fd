"""Words an experiment's result, and works out what its charts show. Only what is beyond chance is flagged."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from babel.numbers import format_decimal, format_percent

from fanion.engine import Message, say, verbatim
from fanion.engine.ruleset.serialising import dump, load_settings
from fanion.engine.settings.schema import declared
from fanion.simulation.runs import Experiment
from fanion.simulation.statistics import FEWEST, Mean, Share
from fanion.simulation.tallies import LEADER, Result, Tally

RUNAWAY = 0.75
"""A halfway leader who wins more often than this is flagged."""
DULL = 1 / 3
"""A larger share than this of turns with no battle is flagged."""
_MOST_STARTS = 16


@dataclass(frozen=True, slots=True)
class Bar:
    label: Message
    value: float
    shown: str
    interval: tuple[float, float] | None = None
    flagged: bool = False
    side: int | None = None


@dataclass(slots=True)
class Topic:
    name: str
    title: Message
    sentences: list[Message] = field(default_factory=list)
    flags: list[Message] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    by_turn: bool = True
    """True if its bars stand side by side, one for each turn."""
    most: float = 1.0
    mark: float | None = None
    """What chance alone would give."""
    caption: Message | None = None
    table: list[tuple[Message, str, str, bool]] = field(default_factory=list)
    """Each row is a measure, its two values, and whether they differ beyond chance."""


class Report:
    def __init__(self, experiment: Experiment, result: Result, language: str) -> None:
        self.experiment, self.result, self.tally = experiment, result, result.tallies[0]
        self.game = experiment.open(experiment.settings)
        self.rules, self.word = self.game.ruleset, self.game.wording(language)

    @property
    def title(self) -> Message:
        return say("{rules}, tried {n:# time|# times}", rules=self.rules.title, n=self.tally.runs)

    @property
    def method(self) -> Iterator[Message]:
        experiment, model = self.experiment, self.experiment.model
        yield say("These are bots under a model, not your players. Read it as a hint of where to look.")
        yield {
            "random": say("The {n} bots choose at random among legal moves.", n=len(self.game.seats)),
            "sensible": say("The {n} bots try to win, each from its own seat’s view.", n=len(self.game.seats)),
            "mixed": say("One side tries to win, each in its turn, and the others choose at random."),
        }[experiment.bots if self.rules.lab.sensible else "random"]
        yield say(
            "In a battle, twice the points win {points} of the time, and a good player beats an average one {skill} "
            "of the time.",
            points=self._percent(model.points_edge / 100),
            skill=self._percent(model.skill_edge / 100),
        )
        if not self.rules.play.is_one_battle:
            yield say("A side stays away from {absent} of battles.", absent=self._percent(model.no_shows / 100))
        if not self.rules.builder and (changes := self._changes(experiment.settings, {})):
            yield say("House rules: {changes}.", changes=changes)
        if experiment.absent:
            yield say("{share} of decisions are left to the deadline.", share=self._percent(experiment.absent))
        if self.tally.runs < experiment.runs:
            yield say("It was stopped after {n} of {all} runs.", n=self.tally.runs, all=experiment.runs)

    @cached_property
    def topics(self) -> list[Topic]:
        if not self.tally.finished:
            return []
        found = [self._comparison(), self._mixed(), self._starts(), self._leader(), self._counters()]
        if not self.rules.play.is_one_battle:
            found += [self._eliminations(), self._battles(), self._tables(), self._quiet(), self._heat()]
        return [topic for topic in found if topic]

    @property
    def all_clear(self) -> Message:
        if self.tally.finished < FEWEST:
            return say("So few runs can show very little. Try at least 100.")
        return say("Nothing stands out beyond chance.")

    @property
    def flags(self) -> list[Message]:
        stuck = sum(tally.stuck for tally in self.result.tallies)
        jammed = [say("{n:# campaign|# campaigns} got stuck, and could not be finished.", n=stuck)] if stuck else []
        return jammed + [flag for topic in self.topics for flag in topic.flags]

    def as_text(self) -> str:
        word, tally = self.word, self.tally
        done: dict[str, Any] = {"n": tally.finished, "all": tally.runs, "decisions": tally.decisions}
        done["seconds"] = self._figure(self.result.seconds, "0.0")
        work = say(
            "{n} of {all} campaigns played to the end: {decisions} decisions and {battles} battles in {seconds} s.",
            battles=tally.battles,
            **done,
        )
        if self.rules.play.is_one_battle:
            work = say("{n} of {all} battles played to the end: {decisions} decisions in {seconds} s.", **done)
        lines = [word(work), *map(word, self.method), ""]
        lines += [f"! {word(flag)}" for flag in self.flags] or [word(self.all_clear)]
        for topic in self.topics:
            lines += ["", word(topic.title), *(f"  {word(sentence)}" for sentence in topic.sentences)]
            lines += [f"  {word(bar.label)}: {bar.shown}" for bar in topic.bars if not topic.by_turn]
            lines += [f"  {word(name)}: {a} / {b}{' !' * differ}" for name, a, b, differ in topic.table]
        return "\n".join(lines)

    def _starts(self) -> Topic | None:
        tally = self.tally
        if not tally.sides:
            return None
        fair = 1 / tally.sides
        topic = Topic("starts", say("Who wins"), by_turn=False, mark=fair)
        verdicts = {start: share.beyond(fair, len(tally.starts)) for start, share in tally.starts.items()}
        commonest = sorted(tally.starts, key=lambda start: (not verdicts[start], -tally.starts[start].tries, start))
        for start in sorted(commonest[:_MOST_STARTS], key=lambda start: -tally.starts[start].rate):
            share, name = tally.starts[start], self._start_name(start)
            side = self.game.view().sides.get(start)
            topic.bars.append(Bar(name, share.rate, self._range(share), share.interval(), bool(verdicts[start]), side))
            figures: dict[str, Any] = {"start": name, "rate": self._percent(share.rate), "fair": self._percent(fair)}
            if verdicts[start] > 0:
                topic.flags.append(say("{start} is favoured: {rate} of wins, for a fair share of {fair}.", **figures))
            elif verdicts[start] < 0:
                topic.flags.append(say("{start} is at a loss: {rate} of wins, for a fair share of {fair}.", **figures))
        topic.most = min(1.0, max(2 * fair, *(bar.interval[1] for bar in topic.bars if bar.interval)))
        sentence = say("A fair share is {fair}. A shared first place goes by lot.", fair=self._percent(fair))
        if self.rules.play.is_one_battle:
            sentence = say("{rate} of battles are drawn. Here, each draw goes by lot.", rate=self._range(tally.drawn))
        topic.sentences.append(sentence)
        if not topic.flags:
            reach = max(bar.interval[1] - bar.interval[0] for bar in topic.bars if bar.interval) / 2
            text = say(
                "None is ahead or behind beyond chance. So many runs can miss an edge of under {n} points.",
                n=round(200 * reach),
            )
            topic.sentences.append(text)
        topic.caption = say("Share of wins, with its 95% interval. The dashed line is a fair share.")
        return topic

    def _mixed(self) -> Topic | None:
        share, fair = self.tally.sensible_wins, 1 / max(1, self.tally.sides)
        if not share.tries:
            return None
        rates = {"rate": self._range(share), "fair": self._percent(fair)}
        sentence = say("The sensible side wins {rate}, for a fair share of {fair}.", **rates)
        return Topic("mixed", say("Does good play pay?"), [sentence], [sentence] if share.beyond(fair) else [])

    def _leader(self) -> Topic | None:
        share, turns = self.tally.halfway_leader_wins, [turn.leader_wins for turn in self.tally.turns[:-1]]
        if not any(map(self._is_telling, turns)):
            return None
        sentence = say("Whoever leads alone at halfway goes on to win in {rate} of campaigns.", rate=self._range(share))
        if not self._is_telling(share):
            shared = self._percent(1 - share.tries / self.tally.finished)
            sentence = say("At halfway, nobody leads alone in {rate} of campaigns.", rate=shared)
        topic = Topic("leader", say("Can the leader be caught?"), [sentence], mark=1 / max(1, self.tally.sides))
        if share.beyond(RUNAWAY) > 0:
            topic.flags.append(
                say("The halfway leader is rarely caught, and wins {rate}.", rate=self._percent(share.rate))
            )
        topic.bars = [self._share_bar(n, turn) for n, turn in enumerate(turns, 1)]
        topic.caption = say("How often the leader after each turn wins in the end. The dashed line is a fair share.")
        return topic

    def _counters(self) -> Topic | None:
        """Says which of a club's own counters never change, or change nothing else."""
        accounts = self.rules.lab.accounts(self.game.view().settings)
        if not accounts:
            return None
        topic = Topic("counters", say("Does every counter matter?"), by_turn=False)
        for account, matters in accounts.items():
            name, changed = self.rules.phrase(f"account.{account}"), self.tally.accounts.get(account, 0)
            if not changed:
                topic.flags.append(say("“{name}” never changed, in any campaign.", name=name))
            elif not matters:
                topic.flags.append(say("“{name}” never matters: no ranking, title, price or rule uses it.", name=name))
            rate = changed / self.tally.finished
            topic.bars.append(Bar(name, rate, self._percent(rate), flagged=not (changed and matters)))
        topic.sentences = topic.flags[:] or [say("Each one changes in play, and something depends on it.")]
        topic.caption = say("Share of campaigns in which it changed.")
        return topic

    def _eliminations(self) -> Topic:
        tally, topic = self.tally, Topic("eliminations", say("Eliminations"))
        gone = [turn.eliminated for turn in tally.turns]
        if not any(gone):
            never = say("Nobody was eliminated.") if self.rules.lab.eliminated else say("These rules eliminate nobody.")
            topic.sentences.append(never)
            return topic
        median = next(n for n in range(1, len(gone) + 1) if 2 * sum(gone[:n]) >= sum(gone))
        sentence = say(
            "Someone is eliminated in {rate} of campaigns. Half of the eliminations have happened by turn {n}.",
            rate=self._range(tally.with_elimination),
            n=median,
        )
        topic.sentences.append(sentence)
        rates = [100 * count / tally.finished for count in gone]
        topic.bars = [Bar(verbatim(n), rate, self._figure(rate, "0.#")) for n, rate in enumerate(rates, 1)]
        topic.most, topic.caption = max(rates), say("Eliminations in each turn, for 100 campaigns.")
        return topic

    def _battles(self) -> Topic:
        each, turns = self.tally.measures["battles_each"].value, [turn.battles_each for turn in self.tally.turns]
        whole = sum(turn.total for turn in turns) / self.tally.finished
        sentence = say(
            "A player has {each} battles a turn, and {all} to play in the whole campaign.",
            each=self._figure(each),
            all=self._figure(whole, "0.0"),
        )
        return self._means(
            Topic("battles", say("Games to book"), [sentence]), turns, say("Battles a player, in each turn.")
        )

    def _tables(self) -> Topic | None:
        if not self.rules.play.counts_tables:
            return None
        most, turns = max(turn.most_tables for turn in self.tally.turns), [turn.tables for turn in self.tally.turns]
        usual = self._figure(max(turn.value for turn in turns), "0")
        sentence = say(
            "The busiest round usually fills {n} tables, and never took more than {most}.", n=usual, most=most
        )
        return self._means(
            Topic("tables", say("Tables in use"), [sentence]), turns, say("Most tables at once, in each round.")
        )

    def _quiet(self) -> Topic:
        quiet, title = self.tally.measures["quiet"], say("Turns with no battle")
        if not quiet.value:
            return Topic("quiet", title, [say("Every turn had a battle.")])
        sentence = say("{rate} of turns have no battle at all.", rate=self._percent(quiet.value))
        topic = Topic("quiet", title, [sentence], [sentence] if quiet.value - quiet.margin() > DULL else [])
        topic.bars = [self._share_bar(n, turn.quiet) for n, turn in enumerate(self.tally.turns, 1)]
        topic.caption = say("How often each turn has none.")
        return topic

    def _heat(self) -> Topic | None:
        """Says where battles are fought. A veiled place stays so, since the organiser may be playing."""
        places, shown = self.tally.places, {cell.place for cell in self.rules.scene(self.game.view()).cells}
        if not places:
            return None
        total, topic = sum(places.values()), Topic("heat", say("Where the fighting is"))
        if hottest := sorted((place for place in places if place in shown), key=lambda p: (-places[p], p))[:3]:
            rate = self._percent(sum(places[place] for place in hottest) / total)
            topic.sentences.append(say("{rate} of battles are fought at {places:place}.", rate=rate, places=hottest))
        if veiled := sum(count for place, count in places.items() if place not in shown):
            rate = self._percent(veiled / total)
            topic.sentences.append(say("{rate} are on places that are veiled at the start, and left out.", rate=rate))
        topic.caption = say("The redder, the more battles. Each figure counts them for 100 campaigns.")
        return topic

    def _comparison(self) -> Topic | None:
        differences = self.result.differences
        if not differences:
            return None
        topic = Topic("comparison", say("Against the other rules"))
        names = {
            "battles_each": say("Battles a player, a turn"),
            "quiet": say("Turns with no battle"),
            LEADER: say("The halfway leader wins"),
            "eliminated": say("Eliminations a campaign"),
        }
        names = {"drawn": say("Draws")} if self.rules.play.is_one_battle else names
        starts = sorted(key for key in differences if key.startswith("start/"))[:_MOST_STARTS]
        names |= {key: say("Wins: {start}", start=self._start_name(key.removeprefix("start/"))) for key in starts}
        for key, (_, differ) in self.result.compare(names).items():
            name, (ours, theirs) = names[key], (self._measure(tally, key) for tally in self.result.tallies)
            topic.table.append((name, ours, theirs, differ))
            if differ:
                topic.flags.append(
                    say("{what}: {ours} here, and {theirs} under the other rules.", what=name, ours=ours, theirs=theirs)
                )
        if changes := self._changes(self.experiment.against or {}, self.experiment.settings):
            topic.sentences.append(say("The other rules differ in: {changes}.", changes=changes))
        topic.sentences.append(say("Both were played on the same seeds: the same dice, skills and luck at the table."))
        if not topic.flags:
            topic.sentences.append(say("They do not differ beyond chance."))
        return topic

    def _measure(self, tally: Tally, key: str) -> str:
        if key == LEADER:
            return self._range(tally.halfway_leader_wins)
        return (self._figure if key in ("battles_each", "eliminated") else self._percent)(tally.measures[key].value)

    def _changes(self, settings: dict[str, Any], base: dict[str, Any]) -> list[Message]:
        ours, theirs = (dump(load_settings(self.rules, each)) for each in (settings, base))
        changes = []
        for name, column in declared(self.rules.settings).columns.items():
            if ours[name] != theirs[name]:
                label, value = column.about.label, column.shape.show(ours[name])
                changes.append(say("{name} ({value})", name=label, value=value) if value else label)
        return changes

    def _start_name(self, start: str) -> Message:
        side = say("{who:seat}", who=start) if start in self.game.view().sides else None
        return self.rules.lab.start_names.get(start) or side or say("Start {place:place}", place=start)

    def _share_bar(self, turn: int, share: Share) -> Bar:
        if not self._is_telling(share):
            return Bar(verbatim(turn), 0, "–")
        return Bar(verbatim(turn), share.rate, self._percent(share.rate))

    def _is_telling(self, share: Share) -> bool:
        """Tells whether a rate rests on enough of the runs not to mislead."""
        return share.tries >= min(FEWEST, self.tally.finished / 2)

    def _means(self, topic: Topic, turns: list[Mean], caption: Message) -> Topic:
        topic.bars = [Bar(verbatim(n), mean.value, self._figure(mean.value, "0.0")) for n, mean in enumerate(turns, 1)]
        topic.most, topic.caption = max([1.0, *(mean.value for mean in turns)]), caption
        return topic

    def _percent(self, share: float) -> str:
        return format_percent(share, locale=self.word.language)

    def _figure(self, value: float, pattern: str = "0.00") -> str:
        return format_decimal(value, pattern, self.word.language)

    def _range(self, share: Share) -> str:
        low, high = (round(100 * end) for end in share.interval())
        return f"{self._percent(share.rate)} ({low}–{high})"
