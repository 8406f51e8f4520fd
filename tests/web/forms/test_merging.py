"""Merging a form with what was saved under it, for the kinds of field that have parts."""

from functools import partial

from fanion.engine import Group, Number, Option, Section, Text, verbatim
from fanion.engine.basics.wording import Wording
from fanion.engine.forms.fields import Sorting
from fanion.engine.forms.reading import fill
from fanion.web.forms import merging, posted

LABEL = verbatim("Label")


def merged(field_with, opened, saved, typed):
    """The form was opened on one value, another has been saved since, and `typed` is posted."""

    def reader(initial, values):
        return partial(fill, lambda _: [field_with(initial)], values, posted.read)

    was = merging.merge(reader(opened, {}), {}, merging.FormBaseline(), "1", []).opened
    values = {}
    for path, value in typed.items():
        posted.put(values, path, [value])
    return merging.merge(reader(saved, values), values, was, "2", [])


def sorting(initial):
    items, bins = ([Option(value, verbatim(value)) for value in values] for values in ("ab", "xyz"))
    return Sorting("units", LABEL, items, bins, initial=initial)


def units(initial):
    def row(_):
        return [Text("name", LABEL), Number("points", LABEL, 0, 999)]

    return Group("units", LABEL, row, LABEL, initial=initial)


def test_two_people_each_move_another_item():
    result = merged(sorting, {"a": "x", "b": "x"}, {"a": "y", "b": "x"}, {"units.a": "x", "units.b": "z"})
    assert (result.form.answer, result.clashes) == ({"units": {"a": "y", "b": "z"}}, [])


def test_one_item_moved_to_two_places_is_a_clash():
    result = merged(sorting, {"a": "x", "b": "x"}, {"a": "y", "b": "x"}, {"units.a": "z", "units.b": "x"})
    assert [Wording()(clash.theirs) for clash in result.clashes] == ["a → y and b → x"]


def test_the_fields_of_a_section_are_merged_one_by_one():
    def section(initial):
        return Section("own", LABEL, lambda _: [Number(name, LABEL, 0, 9, initial=initial[name]) for name in "ab"])

    result = merged(section, {"a": 0, "b": 0}, {"a": 4, "b": 0}, {"own.a": "0", "own.b": "7"})
    assert (result.form.answer, result.clashes) == ({"own": {"a": 4, "b": 7}}, [])


def test_an_untouched_list_follows_the_saved_one_and_a_half_typed_row_is_never_dropped():
    opened, saved = [{"name": "Rifles", "points": 200}], [{"name": "Rifles", "points": 220}]
    untouched = {"units.0.name": "Rifles", "units.0.points": "200"}
    assert merged(units, opened, saved, untouched).form.answer == {"units": saved}
    (clash,) = merged(units, opened, saved, untouched | {"units.1.name": "Scou"}).clashes
    assert [Wording()(each) for each in (clash.mine, clash.theirs)] == [
        "2 rows: Rifles 200 · Scou",
        "1 row: Rifles 220",
    ]


def test_a_field_that_was_hidden_during_a_save_is_merged_when_it_comes_back():
    opened, values = merging.FormBaseline(), {"motto": ["Old"]}
    for stamp, saved, shown in [("1", "Old", True), ("1", "Old", False), ("2", "New", False), ("2", "New", True)]:
        fields = [Text("motto", LABEL, initial=saved, shown=shown)]
        read_form = partial(fill, lambda _, fields=fields: fields, values, posted.read)
        result = merging.merge(read_form, values, opened, stamp, [])
        opened = result.opened
    assert result.form.answer == {"motto": "New"}
