import re

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fanion.formats.posts import Post, bbcode, for_chat, in_markdown, length, markdown

TYPED = st.lists(
    st.sampled_from([*"\\`*_[]()<>#|~&!-+.=:/@ \n1a", "[b]", "[/list]", "https://a.org", "@here", "&amp;", "<b>"]),
    max_size=12,
).map("".join)


def post(lines):
    return Post(
        "Title",
        "http://club.test/a.png",
        [("Moves", lines), ("Standings", ["Ada"])],
        ["Hash"],
        "http://club.test",
        "Read",
    )


@given(TYPED.filter(str.strip))
@example("1. Ada")
@example("--- a")
@example("<https://a.org>")
def test_typed_text_stays_text_in_markdown(typed):
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(markdown(post([typed])))
    plain = MarkdownIt().parse(markdown(post(["Ada"])))
    assert [token.type for token in tokens] == [token.type for token in plain]
    (item,) = [token for token in tokens if token.type == "inline"][3].children
    assert (item.type, item.content.replace("\u200b", "")) == ("text", " ".join(typed.split()))


@given(TYPED)
def test_typed_text_adds_no_tag_link_or_mention_to_bbcode(typed):
    marks = r"\[[/*\w]+[]=]|://|@\w|<[/\w]"
    assert re.findall(marks, bbcode(post([typed]))) == re.findall(marks, bbcode(post(["Ada"])))


def test_a_time_of_day_and_a_sentence_are_left_alone():
    assert in_markdown("Due at 18:30. Ada: 2.5 VP.") == "Due at 18:30. Ada: 2.5 VP."


def test_a_long_bulletin_gives_up_moves_and_keeps_its_standings_hash_and_link():
    text = for_chat(post(["🐉 marches on, over the hills and far away"] * 500), 2000)
    assert 1950 < length(text) <= 2000
    assert re.search(r"… \+\d+\n\*\*Standings\*\*\n- Ada\nHash\n<http://club.test>$", text)
