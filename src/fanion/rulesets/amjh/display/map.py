"""The map, as plain data. An enemy's token shows what the viewer last learnt of it, with the turn."""

from fanion.engine import Arrow, Cell, Message, Region, Scene, SeatId, Token, say
from fanion.engine.parts.names import named
from fanion.rulesets.amjh.rules import armies, orders
from fanion.rulesets.amjh.state import Marker, Phase, View
from fanion.rulesets.amjh.text.terms import TERRAIN, in_tv, whose_army


def scene(view: View) -> Scene:
    world = view.world
    markers = [marker for seat in view.seats for marker in _shown(view, seat)]
    cells = [_cell(view, place, [m for m in markers if m.place == place]) for place in world.board.terrain]
    tokens = [_token(view, marker, marker.place) for marker in markers if marker.place]
    legend = {kind: name for kind, name in TERRAIN.items() if kind in world.board.terrain.values()}
    legend |= {"base": say("Base"), "clash": say("Battle"), "fanion": say("Army, and its TV if you know it")}
    edges = [Region(named(team), places, team) for team, places in world.edges.items()]
    caption = say("{n} sectors. Each team starts on its own edge.", n=len(cells))
    return Scene(
        cells,
        tokens,
        _arrows(view),
        [*world.round.clashes, *world.carried],
        legend,
        "squares",
        edges,
        caption,
        generated=not view.settings.map,
        backdrop=world.board.backdrop,
    )


def strength(view: View, marker: Marker) -> Message:
    """Says what this viewer knows of an army's TV."""
    if army := armies.seen(view, marker):
        return in_tv(army.tv)
    if seen := view.last_seen(marker.id):
        return say("{tv} TV on turn {n}, {at:when}", tv=seen.figure, n=seen.turn, at=seen.at)
    return say("TV unknown")


def _shown(view: View, seat: SeatId) -> list[Marker]:
    """Lists a player's markers on the map. During deployment, only that player sees their sealed choice."""
    if view.world.phase is not Phase.DEPLOYMENT:
        return view.world.markers_of(seat)
    sealed = view.world.round.envelopes.read(view, seat)
    return [Marker(seat, number, sealed[f"army{number}"]) for number in armies.of(view, seat)] if sealed else []


def _token(view: View, marker: Marker, place: str) -> Token:
    army, seen = armies.seen(view, marker), view.last_seen(marker.id)
    label = str(army.tv) if army else str(seen.figure) if seen else "?"
    dated = say("turn {n}", n=seen.turn) if seen and not army else None
    return Token(place, marker.owner, label, id=marker.id, number=str(marker.number), dated=dated)


def _arrows(view: View) -> list[Arrow]:
    """Returns arrows for everyone's last moves or, once the viewer has sealed new orders, for those."""
    world = view.world
    ordering = list(view.seats) if world.phase is Phase.ORDERS else []
    sealed = {seat: order for seat in ordering if (order := world.round.envelopes.read(view, seat))}
    if sealed:
        planned = [(seat, move) for seat, order in sealed.items() for move in orders.moves(view, seat, order).values()]
        return [Arrow(seat, start, end, dashed=True) for seat, (start, end) in planned if start != end]
    return [Arrow(m.owner, m.came_from, m.place) for m in world.markers.values() if m.came_from and m.place]


def _cell(view: View, place: str, markers: list[Marker]) -> Cell:
    world = view.world
    terrain, holder = world.board.terrain[place], world.bases.get(place)
    facts = [TERRAIN[terrain]]
    facts += [say("Edge: {who:seat}", who=team) for team, places in world.edges.items() if place in places]
    facts += [say("{who:seat}’s base", who=holder)] if holder else []
    facts += [say("{army}: {strength}", army=whose_army(m), strength=strength(view, m)) for m in markers]
    facts += [say("Battle")] if place in world.round.clashes else []
    facts += [say("Locked: its battle is carried into the next turn")] if place in world.carried else []
    return Cell(place, terrain, facts, holder, ("base",) if holder else (), name=world.board.names.get(place, ""))
