from django.urls import include, path
from django.views.i18n import set_language

from fanion.web.api.routes import api
from fanion.web.views import (
    accounts,
    battles,
    creation,
    deciding,
    demo,
    desk,
    errors,
    home,
    joining,
    pairing,
    paper,
    play,
    projector,
    records,
    refereeing,
    rehearsal,
    room,
    seat,
    tables,
    tabletop,
)

_campaign = [
    path("", play.map_page, name="map"),
    path("pulse", play.pulse, name="pulse"),
    path("do/<path:about>", deciding.decide, name="decide"),
    path("armies/", records.armies, name="armies"),
    path("armies/<slug:seat>/", records.armies, name="armies"),
    path("journal/", records.journal_page, name="journal"),
    path("journal/<slug:seat>/", records.journal_page, name="journal"),
    path("journal/<slug:seat>/<slug:account>/", records.journal_page, name="journal"),
    path("rules/", records.rulebook, name="rules"),
    path("battles/", battles.battles, name="battles"),
    path("battles/<path:battle_id>", battles.battle_sheet, name="battle"),
    path("photos/<int:photo_id>.jpg", battles.photo, name="photo"),
    path("secrets/", tabletop.secrets_page, name="secrets"),
    path("room/", room.war_room, name="room"),
    path("portrait", records.portrait, name="portrait"),
    path("seat/", seat.seat_page, name="seat"),
    path("desk/", desk.desk, name="desk"),
    path("referee/", refereeing.referee_desk, name="referee"),
    path("referee/join/<slug:code>", refereeing.join, name="referee-join"),
    path("projector/", projector.projector, name="projector"),
    path("paper/", paper.paper, name="paper"),
    path("paper/<slug:name>/", paper.paper, name="paper"),
    path("rehearsal/", rehearsal.rehearsal, name="rehearsal"),
    path("watch/<slug:code>", joining.watch, name="watch"),
    path("demo", demo.take, name="demo"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("pulse", home.pulse, name="home-pulse"),
    path("healthz", home.health),
    path("language", set_language, name="language"),
    path("welcome/<slug:code>", accounts.welcome, name="welcome"),
    path("sign-in", accounts.sign_in, name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
    path("new", creation.new_campaign, name="new"),
    path("battle/<slug:ruleset>", pairing.new_battle, name="new-battle"),
    path("guests", pairing.allow_guests, name="guests"),
    path("code", joining.enter_code, name="code"),
    path("join/<slug:code>", joining.join, name="join"),
    path("t/<slug:code>", tables.table, name="table"),
    path("hello", rehearsal.hello, name="hello"),
    path("beat", rehearsal.beat, name="beat"),
    path("me/<slug:code>", joining.come_back, name="come-back"),
    path("c/<slug:campaign_id>/", include(_campaign)),
    path("api/v1/", api.urls),
]

handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.crashed
