"""A chart in the workbench."""

PLAN = "kind: gantt\ntasks:\n  Design: 2025-03-03, 4d, done\n  Build: after Design, 2w\n"


def test_a_chart_follows_its_source(add, ada):
    path = add("plan.diagram.yaml", PLAN)
    ada.open("plan.diagram.yaml")
    ada.until(lambda: {"Design", "Build", "Done"} <= ada.texts())
    ada.append("  Ship: after Build, milestone\n")
    ada.until(lambda: "Ship" in ada.texts())
    ada.saved()
    assert path.read_text() == PLAN + "  Ship: after Build, milestone\n"
