"""Words the outbox's notices and sends them. They are built from what spectators see, whoever they are for."""

import logging
from functools import cached_property

from django.urls import reverse

from fanion.engine import Message, SeatId, say
from fanion.formats import posts
from fanion.store import annals, campaigns, notices, outbox
from fanion.store.models import Campaign, Notice, Subscription, Webhook
from fanion.store.notices import Channel, Kind, Owed
from fanion.store.outbox import Fault, NotSentError
from fanion.web import addresses, bulletins, pictures
from fanion.web.outreach import discord, mail

log = logging.getLogger(__name__)
_LONGEST_LINE = 400
_SUBJECTS = {Kind.ATTACKED: say("To battle"), Kind.MOVE: say("Your move"), Kind.REMINDER: say("A deadline is near")}


def send_due() -> None:
    """Once the mail server has failed, the rest of the mail waits a round, so that it does not hold up Discord."""
    without = None
    while batch := outbox.take(without=without):
        try:
            left = _Sender(batch[0].campaign).send(batch)
        except NotSentError as error:
            outbox.failed(batch, error)
            without = Channel.MAIL if batch[0].channel == Channel.MAIL and error.fault is Fault.UNREACHABLE else without
        except Exception as error:
            log.exception("A notice of campaign %s could not be worded", batch[0].campaign_id)
            outbox.failed(batch, NotSentError(Fault.BROKEN, type(error).__name__))
        else:
            outbox.put_back(left)
            outbox.done([notice for notice in batch if notice not in left])


class _Sender:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._game = campaign, campaigns.open_game(campaign)

    @cached_property
    def _owed(self) -> set[Owed]:
        return set(notices.owed(self._game))

    def send(self, batch: list[Notice]) -> list[Notice]:
        """Returns those that did not fit. One that no longer holds is dropped."""
        lasting = (Kind.BULLETIN, Kind.GREETING, Kind.ANNOUNCEMENT)
        current = [n for n in batch if n.kind in lasting or Owed(n.kind, n.seat, n.about, n.due) in self._owed]
        chosen = {
            s.seat.code: s for s in Subscription.objects.filter(seat__campaign=self._campaign).select_related("seat")
        }
        if current and current[0].channel == Channel.MAIL:
            if (subscription := chosen.get(current[0].seat)) and subscription.email:
                self._mail(subscription, current)
        elif current and (webhook := Webhook.objects.filter(campaign=self._campaign).first()):
            return self._post(webhook, current, {seat: each.discord_id for seat, each in chosen.items()})
        return []

    def _post(self, webhook: Webhook, batch: list[Notice], ids: dict[str, str]) -> list[Notice]:
        campaign, first, address = self._campaign, batch[0], addresses.configured() or webhook.address
        word = campaigns.wording(campaign, self._game, webhook.language)
        heading, link = f"**{posts.in_markdown(campaign.name)}**", f"<{address}{reverse('map', args=[campaign.pk])}>"
        room, picture, mentioned, left = discord.MOST_CHARACTERS - posts.length(heading + link) - 2, None, [], []
        if first.kind == Kind.BULLETIN:
            span = next((span for span in annals.spans(campaign) if str(span.last) == first.about and span.ended), None)
            if span is None or not (bulletin := bulletins.of(campaign, self._game, span)).eventful:
                return []
            text = posts.for_chat(bulletins.post(campaign, bulletin, word, address), discord.MOST_CHARACTERS)
            picture = pictures.public_png(campaign, webhook.language, span)
        elif not first.seat:
            text = f"{heading}\n{_clipped(word(self._line(first)), room)}\n{link}"
            picture = pictures.public_png(campaign, webhook.language) if first.kind == Kind.GREETING else None
        else:
            lines: list[str] = []
            for notice in (notice for notice in batch if ids.get(notice.seat)):
                line = f"<@{ids[notice.seat]}> {_clipped(word(self._line(notice)), _LONGEST_LINE)}"
                if posts.length("\n".join([*lines, line])) > room:
                    left.append(notice)
                else:
                    lines.append(line)
                    mentioned.append(ids[notice.seat])
            if not lines:
                return []
            text = "\n".join([heading, *lines, link])
        if pause := discord.post(webhook.url, text, list(dict.fromkeys(mentioned)), picture):
            outbox.rest(campaign, pause)
        return left

    def _mail(self, subscription: Subscription, batch: list[Notice]) -> None:
        campaign, address = self._campaign, addresses.configured()
        word = campaigns.wording(campaign, self._game, subscription.language)
        own_page = address + reverse("mailbox", args=[subscription.pk, subscription.code])
        if batch[0].kind == Kind.GREETING:
            asked = say(
                "{who:seat} asks that notices of the campaign {name} be sent to this address. To agree, open:",
                who=batch[0].seat,
                name=campaign.name,
            )
            subject = say("Confirm your address")
            blocks = [
                f"{word(asked)}\n{own_page}",
                word(say("If that was not you, do nothing, and no more will come.")),
            ]
        else:
            subject = next(text for kind, text in _SUBJECTS.items() if kind in (notice.kind for notice in batch))
            blocks = [word(self._line(notice)) for notice in batch]
            blocks += [
                address + reverse("map", args=[campaign.pk]),
                f"{word(say('To stop these messages:'))}\n{own_page}",
            ]
        mail.send(subscription.email, f"[{campaign.name}] {word(subject)}", "\n\n".join(blocks), own_page)

    def _line(self, notice: Notice) -> Message:
        view = self._game.view()
        if notice.kind == Kind.GREETING:
            return say(
                "This channel now gets each turn’s bulletin. Players can ask, on their own page, to be mentioned."
            )
        if notice.kind == Kind.ANNOUNCEMENT:
            return say("The organiser announces: “{text:prose}”", text=notice.about)
        if notice.kind == Kind.ATTACKED:
            battle = next(each for each in self._game.ruleset.battles(view) if each.id == notice.about)
            if not battle.has_attacker:
                enemies = list(battle.opponents_of(SeatId(notice.seat)))
                return say("You meet {who:seat} in battle at {place:place}.", who=enemies, place=battle.place)
            if notice.seat not in battle.defenders:
                return say("{who:seat} attacks your side at {place:place}.", who=battle.parties[0], place=battle.place)
            return say("{who:seat} attacks you at {place:place}.", who=battle.parties[0], place=battle.place)
        decision = next(each for each in self._game.waiting() if each.id == notice.about)
        told = {
            "what": decision.subject(view),
            "due": decision.due,
            "zone": view.public.zone.rpartition("/")[2].replace("_", " "),
        }
        if notice.kind == Kind.REMINDER:
            return say("Reminder: {what}. The deadline is {due:when} ({zone} time).", **told)
        if decision.due:
            return say("Your move: {what}. You have until {due:when} ({zone} time).", **told)
        return say("Your move: {what}.", what=told["what"])


def _clipped(text: str, most: int) -> str:
    """Cut before it is escaped, so that no escape is cut in two."""
    while posts.length(marked := posts.in_markdown(text)) > most:
        text = text[: len(text) * 9 // 10] + "…"
    return marked
