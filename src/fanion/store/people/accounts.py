"""What an account may do beyond its campaigns, and who runs each campaign."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F, QuerySet

from fanion.engine import ORGANISER
from fanion.store import clock, codes
from fanion.store.campaigns import write_path
from fanion.store.locks import transact
from fanion.store.models import Campaign, Deputy, Installation


def sign_up_is_open() -> bool:
    return Installation.objects.filter(open_sign_up=True).exists()


def set_sign_up(*, opened: bool) -> None:
    with transact():
        Installation.objects.update_or_create(pk=1, defaults={"open_sign_up": opened})


def may_create(account: User | AnonymousUser) -> bool:
    """Tells whether an account may create campaigns, maps and trials."""
    return isinstance(account, User) and not hasattr(account, "deputy")


def let_create(account: User, *, allowed: bool) -> None:
    with transact():
        if allowed:
            Deputy.objects.filter(account=account).delete()
        else:
            Deputy.objects.get_or_create(account=account)


def with_passwords() -> QuerySet[User]:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).order_by("username")


def admit_organiser(campaign: Campaign, account: User) -> User:
    """Adds a co-organiser and says so in the journal. It uses up the co-organiser's link."""
    with write_path.writing(campaign.pk) as (_, game):
        if not campaign.organisers.filter(pk=account.pk).exists() or campaign.referees.filter(pk=account.pk).exists():
            campaign.organisers.add(account)
            campaign.referees.remove(account)
            Campaign.objects.filter(pk=campaign.pk).update(organiser_issue=F("organiser_issue") + 1)
            game.announce("organiser.joined", {}, by=ORGANISER, at=clock.now())
    return account


def admit_referee(campaign: Campaign, account: User | None) -> User:
    """Adds a referee and says so in the journal. One with no account gets one with no password, in their browser."""
    with write_path.writing(campaign.pk) as (_, game):
        if account is None:
            account = User.objects.create_user(f"referee-{codes.random_code(8).lower()}")
            let_create(account, allowed=False)
        if not campaign.organisers.filter(pk=account.pk).exists():
            campaign.organisers.add(account)
            campaign.referees.add(account)
            game.announce("referee.joined", {}, by=ORGANISER, at=clock.now())
    return account


def replace_referees_link(campaign: Campaign, *, dismiss: bool) -> None:
    with write_path.writing(campaign.pk) as (_, game):
        Campaign.objects.filter(pk=campaign.pk).update(referee_issue=F("referee_issue") + 1)
        campaign.touch()
        if dismiss and (referees := list(campaign.referees.all())):
            campaign.organisers.remove(*referees)
            campaign.referees.clear()
            drop_idle_referees()
            game.announce("referee.dismissed", {}, by=ORGANISER, at=clock.now())


def drop_idle_referees() -> None:
    """Deletes the accounts that a referees' link made, once they open nothing."""
    User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, campaigns=None, seats=None).exclude(
        deputy=None
    ).delete()
