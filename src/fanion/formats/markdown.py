"""A rulebook as Markdown."""

from fanion.engine import Message, Rulebook, say
from fanion.engine.wording import Wording


def rulebook_markdown(title: Message, rulebook: Rulebook, word: Wording) -> str:
    blocks = [f"# {word(title)}", word(rulebook.introduction)]
    for heading, rules in rulebook.chapters:
        blocks.append(f"## {word(heading)}")
        for rule in rules:
            blocks += [f"### {rule.number} · {word(rule.title)}", word(rule.text)]
            if rule.table:
                blocks.append("\n".join(f"- **{word(term)}** · {word(meaning)}" for term, meaning in rule.table))
            if rule.ruling:
                blocks.append(f"*{word(say('Ruling:'))}* {word(rule.ruling)}")
    return "\n\n".join(blocks) + "\n"
