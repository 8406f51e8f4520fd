"""The map editor's page, and the download of a map as a picture."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from markupsafe import Markup

from fanion.boards import sketch_checks
from fanion.drawing.export.posters import Poster
from fanion.drawing.highlights import Highlight
from fanion.drawing.sketches import canvas, still_of_sketch
from fanion.engine import Refusal
from fanion.engine.basics.wording import Wording
from fanion.engine.ruleset.installed import find_ruleset
from fanion.formats.photos import MOST_MEGABYTES
from fanion.store.library import club_maps
from fanion.store.locks import transact
from fanion.store.models import ClubMap
from fanion.web.build.map_editor_post import EditorPost
from fanion.web.forms.uploads import uploaded_photos
from fanion.web.maps import map_files
from fanion.web.maps.map_view import MapView
from fanion.web.maps.palettes import palette
from fanion.web.site.access import creators_page
from fanion.web.site.html_wording import language
from fanion.web.site.rendering import page


@creators_page
def editor(request: HttpRequest, map_id: str) -> HttpResponse:
    jpeg, unreadable = None, None
    try:
        jpeg = next((club_maps.read_picture(*upload) for upload in uploaded_photos(request, "_picture")), None)
    except Refusal as refusal:
        unreadable = refusal
    with transact():
        club_map = own_map(request, map_id)
        editing = EditorPost(club_map, request.POST, wording_for(club_map))
        if request.method == "POST":
            editing.run(jpeg)
    sketch, word, forms = editing.sketch, editing.word, editing.forms()
    planet = editing.planet if editing.planet in sketch.regions else None
    drawing = canvas(sketch, editing.maker, word, planet, picture_url(club_map))
    chosen = editing.place if editing.place in sketch.cells else None
    layout = drawing.layout
    content = drawing.picture(Highlight(chosen=chosen)) + drawing.targets(Highlight(), chosen)
    mistakes = [error for form in editing.mistyped.values() for error in form.errors]
    return page(
        request,
        "map_editor.html",
        text=word,
        editing=editing,
        sketch=sketch,
        forms=forms,
        planet=planet,
        chosen=chosen,
        map=MapView(layout.view_box, sketch.board, layout.shape, layout.radius, Markup(content), {}, field="_"),
        error=unreadable or editing.error or next(iter(mistakes), None),
        tried=True,
        unplayable=sketch_checks.unplayable(sketch, editing.rules, club_map.players),
        flaws=list(sketch_checks.flaws(sketch, editing.rules, club_map.players)) if sketch.cells else [],
        can_undo=club_maps.step_back(club_map),
        can_redo=club_maps.step_forward(club_map),
        most_megabytes=MOST_MEGABYTES,
    )


@creators_page
def picture(request: HttpRequest, map_id: str) -> HttpResponse:
    jpeg = own_map(request, map_id).picture
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@creators_page
def download(request: HttpRequest, map_id: str, kind: str) -> HttpResponse:
    club_map = own_map(request, map_id)
    sketch, maker = club_maps.sketch_of(club_map), club_maps.maker_of(club_map)
    inside = map_files.inline(club_map.picture)
    poster = Poster(still_of_sketch(sketch, maker, wording_for(club_map), picture=inside), club_map.name, [])
    colours, name = palette(light=False), f"{slugify(club_map.name) or 'map'}.{kind}"
    if kind == "png":
        response = HttpResponse(poster.png(colours, 2000), content_type="image/png")
    else:
        response = HttpResponse(poster.svg_file(colours), content_type="image/svg+xml")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def own_map(request: HttpRequest, map_id: str) -> ClubMap:
    assert isinstance(request.user, User)
    return get_object_or_404(club_maps.maps_of(request.user), pk=map_id)


def wording_for(club_map: ClubMap) -> Wording:
    return Wording(language(), find_ruleset(club_map.ruleset).locale)


def picture_url(club_map: ClubMap) -> str:
    return f"{reverse('map-picture', args=[club_map.pk])}?{club_map.picture_hash[:16]}" if club_map.picture_hash else ""
