"""HOM-29: the organiser's own text and pictures, and what the system is called when another club takes it."""

from fanion.engine import phrase, say
from fanion.engine.display.sentences import Chapter, Sentence
from fanion.rulesets.homebrew.settings import Page
from fanion.rulesets.homebrew.text import words
from fanion.rulesets.homebrew.text.words import Draft

RULE = "HOM-29"
_MOST = 20


def chapter(draft: Draft) -> Chapter:
    settings = draft.settings
    title = words.text("title", say("The name of this system"), settings.title, say("none yet"))
    summary = words.text("summary", say("What it is, in a sentence"), settings.summary, say("none yet"), long=True)
    banner = words.picture("banner", settings.banner)
    sentences = [
        Sentence("title", title, RULE, say("The name of this system"), told=False),
        Sentence("summary", summary, RULE, say("What it is, in a sentence"), told=False, long=True),
        Sentence("banner", banner, RULE, say("The campaign’s banner"), told=False, long=True, picture=settings.banner),
    ]
    for index, (key, page) in enumerate(settings.pages.items()):
        path = f"pages.{key}"
        text = words.text(f"{path}.text", say("Text"), page.text, say("none yet"), long=True)
        picture = Sentence(f"{path}.picture", words.picture(f"{path}.picture", page.picture), RULE, told=False)
        extras = [*words.moving(path, index, len(settings.pages)), words.removing(path)]
        heading = words.text(f"{path}.title", say("Title"), page.title)
        sentences.append(
            Sentence(path, text, RULE, heading, extras, [picture], long=True, numbered=True, picture=page.picture)
        )
    page = Page(title=phrase("The story so far", "Le contexte"))
    additions = [words.adding(say("Add a section"), f"pages.{draft.new_id('page', settings.pages)}", page, "text")]
    count = (
        say("{n:# section|# sections}", n=len(settings.pages)) if settings.pages else say("A banner, and your story")
    )
    help = say("Your sections come first on the Rules page.")
    return Chapter(
        "text", say("Your own text"), "book", count, help, sentences, additions * (len(settings.pages) < _MOST)
    )
