"""A rulebook as Markdown. What a club wrote in its house rules stays text."""

import re
from collections.abc import Callable, Iterator

from fanion.engine import Message, Rule, Rulebook, say
from fanion.engine.basics.wording import Wording


def escaped(line: str) -> str:
    marked = re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", line)
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", marked)


def rulebook_markdown(title: Message, rulebook: Rulebook, wording: Wording) -> str:
    def word(message: Message) -> str:
        return "\n".join(escaped(line.strip()) for line in wording(message).splitlines())

    blocks = [f"# {word(title)}", word(rulebook.introduction)]
    if altered := [rule.number for rule in rulebook.rules if rule.altered]:
        blocks.append(word(say("House rules change {rules}.", rules=altered)))
    for heading, rules in rulebook.chapters:
        blocks.append(f"## {word(heading)}")
        for rule in rules:
            name = word(rule.title) if rulebook.own_words else f"{rule.number} · {word(rule.title)}"
            blocks += [*([f"### {name}"] if name else []), *_body(rule, word)]
            blocks += [f"**{word(say('House rule'))}** · {word(change)}" for change in rule.changes]
            if rule.original:
                original = "\n\n".join([f"*{word(say('The original rule'))}*", *_body(rule.original, word)])
                blocks.append("\n".join(f"> {line}".rstrip() for line in original.splitlines()))
    return "\n\n".join(blocks) + "\n"


def _row(term: str, meaning: str) -> str:
    return f"- **{term}** · {meaning}" if term else f"- {meaning}"


def _body(rule: Rule, word: Callable[[Message], str]) -> Iterator[str]:
    yield word(rule.text)
    if rule.table:
        yield "\n".join(_row(word(term), word(meaning)) for term, meaning in rule.table)
    if rule.ruling:
        yield f"*{word(say('Ruling:'))}* {word(rule.ruling)}"
