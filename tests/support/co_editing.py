"""Several people on one canvas."""

from support.editing import rectangle, scene_text

BLUE, RED = "#a5d8ff", "#ffc9c9"


def boxes(*keys):
    filled = [
        rectangle(key, 160 * place) | {"backgroundColor": BLUE} for place, key in enumerate(keys)
    ]
    return scene_text(*filled)


def together(add, name, content, *people):
    path = add(name, content)
    for person in people:
        person.open(name)
    return path


def agree(*people):
    """The elements, once everyone has saved and shows the same."""
    keys = ("id", "x", "y", "width", "height", "backgroundColor", "text", "points")

    def shown(person):
        return [[each.get(key) for key in keys] for each in person.elements().values()]

    for person in people:
        person.saved()
    people[0].until(lambda: all(shown(person) == shown(people[0]) for person in people[1:]))
    return people[0].elements()
