from support.tagged import Drawn, shape

ZONES = """\
direction: down
groups:
  a: [public, private]
  public: [proxy, gateway]
  private: [app, cache]
edges:
  - proxy -> app -> cache
  - gateway -> app
"""


def test_the_tiers_of_a_group_get_one_width():
    drawn = Drawn(ZONES)
    first, second = (shape(drawn.find(role="group", id=x)[0]).bounds for x in ("public", "private"))
    assert first[::2] == second[::2]
    assert not drawn.warnings


def test_a_tier_does_not_grow_over_a_line_that_only_passes_it():
    drawn = Drawn(
        ZONES.replace("private]", "private, data]\n  data: [db]")
        + "  - cache -> db\n  - gateway -> db\n"
    )
    [passing], [tier] = (
        drawn.find(role="edge", id="gateway -> db"),
        drawn.find(role="group", id="private"),
    )
    assert not shape(passing).intersects(shape(tier))


def test_a_labelled_edge_between_twins_is_straight():
    [arrow] = Drawn("template: cloud-deployment").find(role="edge", to="Database (2)")[-1:]
    assert arrow["width"] == 0


def test_the_layers_of_a_diagram_get_one_width():
    head = "direction: down\ngroups:\n  upper: [web, app]\n  lower: [database, cache]\n"
    drawn = Drawn(head + "edges: [web -> database, app -> cache, web -> cache]")
    first, second = (shape(drawn.find(role="group", id=x)[0]).bounds for x in ("upper", "lower"))
    assert first[::2] == second[::2]
