import pytest
from support.editing import eventually, make_project
from support.workbench import Person


@pytest.fixture(scope="module")
def server(serve):
    """The tests of a module share a project. Each adds drawings of its own."""
    return serve({"index.md": "# Home\n"})


@pytest.fixture
def add(server):
    """Write a file of the docs, and wait until the library has a drawing from it."""
    agent = server.agent()

    def write(name, content):
        path = make_project(server.root, {name: content}) / name
        listed = lambda: agent.get("/api/library").json()["drawings"]  # noqa: E731
        eventually(lambda: any(name in (each["path"], *each["pages"]) for each in listed()))
        return path

    return write


@pytest.fixture
def enter(browser, server):
    """Let a person in. Nobody may meet an error, or send a request to another origin."""
    people = []

    def let_in(*who, server=server, **options):
        people.append(Person(browser, server, *who, **options))
        return people[-1]

    yield let_in
    for person in people:
        person.context.close()
    assert [complaint for person in people for complaint in person.complaints] == []


@pytest.fixture
def ada(enter):
    return enter("Ada")


@pytest.fixture
def bo(enter):
    return enter("Bo", "editor")
