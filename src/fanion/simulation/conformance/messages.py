"""Every message exists in both languages, with the same placeholders."""

from itertools import cycle
from pathlib import Path

from fanion.engine.basics.messages import LANGUAGES
from fanion.engine.basics.wording import CORE_LOCALE, catalogue, placeholders
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.engine.ruleset.serialising import load_settings
from fanion.formats.catalogues import source_messages
from fanion.simulation.conformance.playthroughs import HouseRules, seeds, start, viewers
from fanion.simulation.conformance.screens import everything_shown, worded


def untranslated(package: Path, french: dict[str, str]) -> list[str]:
    """Lists the messages that have no French, or whose French has other placeholders."""
    return [text for text in source_messages(package) if text not in french or _shape(french[text]) != _shape(text)]


def every_message_exists_in_both_languages(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """A ruleset with no `fr.po` is in English only."""
    if not (ruleset.locale / "fr.po").exists():
        return
    french = catalogue(CORE_LOCALE, "fr") | catalogue(ruleset.locale, "fr")
    missing = untranslated(ruleset.source, french)
    assert not missing, f"No French, or other placeholders, for: {missing}"


def everything_shown_can_be_worded(ruleset: AnyRuleset, settings: HouseRules = None) -> None:
    """No event lacks its wording, no message an argument, and no cited rule its place in the rulebook."""
    rulebook = ruleset.rulebook(load_settings(ruleset, settings or {}))
    assert ruleset.news <= ruleset.phrases.keys(), f"No such events: {ruleset.news - ruleset.phrases.keys()}"
    for seed, language in zip(seeds(ruleset), cycle(LANGUAGES)):
        game, bots = start(ruleset, settings, seed)
        word = game.wording(language)
        everyone = cycle(viewers(game))
        worded(rulebook, word)
        for n, outcome in enumerate(bots.play(game)):
            if n % 2 or game.over:
                everything_shown(game, next(everyone), language)
            for event in outcome.events:
                word(ruleset.message(event))
                assert event.rule in (None, *(rule.number for rule in rulebook.rules)), f"{event.key} cites no rule."
                for change in event.sums:
                    worded([ruleset.phrase(key) for key in (f"account.{change.account}", *dict(change.terms))], word)


def _shape(template: str) -> set[tuple[str, str]]:
    return {(name, "" if "|" in spec else spec) for _, name, spec in placeholders(template) if name}
