"""A bulletin for a forum or a chat. Whatever players typed stays text: no markup, link or mention."""

import re
from dataclasses import dataclass

from fanion.formats.markdown import escaped

_MOST_LINES = 60
"""The most lines that one section may have in a chat."""
_BREAK = "\u200b"
"""A space of no width. BBCode has no escape, and nothing else stops a bare link or a mention."""


@dataclass(frozen=True, slots=True)
class Post:
    title: str
    picture: str
    sections: list[tuple[str, list[str]]]
    footer: list[str]
    link: str
    link_text: str


def inert(text: str) -> str:
    """Returns a text on one line, with its links and mentions broken."""
    one_line = " ".join(text.split())
    return re.sub(r"@|:(?=\S)|(?<=\w)\.(?=[^\W\d]{2})", lambda found: _defused(found, one_line), one_line)


def _defused(found: re.Match[str], text: str) -> str:
    """Breaks a link or a mention at this character, unless it is the colon of a time of day."""
    clock = found[0] == ":" and text[max(0, found.start() - 1) : found.end() + 1].replace(":", "").isdigit()
    return found[0] if clock else found[0] + _BREAK


def in_bbcode(text: str) -> str:
    return re.sub(r"[\[<]", rf"\g<0>{_BREAK}", inert(text))


def in_markdown(text: str) -> str:
    return escaped(inert(text))


def bbcode(post: Post) -> str:
    blocks = [f"[b]{in_bbcode(post.title)}[/b]", f"[img]{post.picture}[/img]"]
    for heading, lines in post.sections:
        items = "".join(f"[*]{in_bbcode(line)}\n" for line in lines)
        blocks.append(f"[b]{in_bbcode(heading)}[/b]\n[list]\n{items}[/list]")
    return "\n\n".join([*blocks, *map(in_bbcode, post.footer), f"[url={post.link}]{in_bbcode(post.link_text)}[/url]"])


def markdown(post: Post) -> str:
    blocks = [f"## {in_markdown(post.title)}", f"![{in_markdown(post.title)}]({post.picture})"]
    blocks += [_section(heading, lines, "\n\n") for heading, lines in post.sections]
    return "\n\n".join([*blocks, *map(in_markdown, post.footer), f"[{in_markdown(post.link_text)}]({post.link})"])


def for_chat(post: Post, most: int) -> str:
    """Returns Markdown without the picture, cut to fit: the longest section gives up its last lines first."""
    kept = [min(len(lines), _MOST_LINES) for _, lines in post.sections]
    while True:
        blocks = [f"## {in_markdown(post.title)}"]
        for (heading, lines), n in zip(post.sections, kept, strict=True):
            more = [f"… +{len(lines) - n}"] if n < len(lines) else []
            blocks.append(_section(heading, lines[:n] + more, "\n"))
        text = "\n".join([*blocks, *map(in_markdown, post.footer), f"<{post.link}>"])
        if length(text) <= most or not any(kept):
            return text
        kept[kept.index(max(kept))] -= 1


def length(text: str) -> int:
    """Returns a text's length in UTF-16 units, the strictest way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def _section(heading: str, lines: list[str], gap: str) -> str:
    return f"**{in_markdown(heading)}**{gap}" + "\n".join(f"- {in_markdown(line)}" for line in lines)
