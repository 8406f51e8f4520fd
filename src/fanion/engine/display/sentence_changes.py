"""Lists how two versions of a club's rules differ, sentence by sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from fanion.engine.basics.messages import Message, say
from fanion.engine.basics.wording import Wording
from fanion.engine.display.sentences import Chapter, Sentence


@dataclass(frozen=True, slots=True)
class SentenceChange:
    """A sentence that is new, reworded or gone. With `only_named`, `new` says what changed and not how."""

    old: Message | None
    new: Message | None
    only_named: bool = False


def sentence_changes(before: list[Chapter], after: list[Chapter], word: Wording) -> list[SentenceChange]:
    changes: list[SentenceChange] = []
    for was, now in zip(before, after, strict=True):
        changes += _compare(was.sentences, now.sentences, None, word)
        old, new = ([each.id for each in chapter.sentences if each.numbered] for chapter in (was, now))
        if [each for each in old if each in new] != [each for each in new if each in old]:
            changes.append(SentenceChange(None, say("the order under “{name}”", name=now.title), only_named=True))
    return changes


def _compare(
    was: list[Sentence], now: list[Sentence], under: Message | None, word: Wording
) -> Iterator[SentenceChange]:
    earlier = {sentence.id: sentence for sentence in was}
    for sentence in now:
        old = earlier.pop(sentence.id, None)
        if (old and _reads(old, word) != _reads(sentence, word)) or (not old and sentence.told):
            if sentence.long:
                yield SentenceChange(None, _within(under, sentence.title or sentence.text), only_named=True)
            else:
                yield SentenceChange(_in_full(old, under) if old and old.told else None, _in_full(sentence, under))
        yield from _compare(old.lines if old else [], sentence.lines, sentence.title or under, word)
    for gone in earlier.values():
        if gone.told:
            yield SentenceChange(
                _within(under, gone.title) if gone.long and gone.title else _in_full(gone, under), None
            )


def _reads(sentence: Sentence, word: Wording) -> tuple[str, str]:
    return word(_in_full(sentence, None)), sentence.picture


def _in_full(sentence: Sentence, under: Message | None) -> Message:
    return _within(under, _within(sentence.title, sentence.text))


def _within(title: Message | None, text: Message) -> Message:
    return say("{first} · {second}", first=title, second=text) if title else text
