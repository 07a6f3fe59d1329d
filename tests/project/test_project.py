import pytest

from linework.diagnostics import DiagramError
from linework.project.project import find_project
from linework.project.settings import SettingsError


def test_the_nearest_configuration_is_read_without_running_what_it_names(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOK", "sketch")
    (tmp_path / "base.yml").write_text("docs_dir: pages\ntheme: {name: material}\n")
    (tmp_path / "mkdocs.yml").write_text(
        "INHERIT: base.yml\n"
        "plugins:\n  - not-installed\n"
        "  - linework: {mermaid: true, style: !ENV LOOK, theme: brand.yml, templates: [t]}\n"
        "markdown_extensions:\n  - x: {format: !!python/name:no.such.module }\n"
    )
    project = find_project(tmp_path / "pages" / "deep" / "page.md")
    assert (project.root, project.docs, project.settings.mermaid) == (
        tmp_path,
        tmp_path / "pages",
        True,
    )
    assert (project.options.style, project.options.templates) == ("sketch", (tmp_path / "t",))
    assert project.options.theme == str(tmp_path / "brand.yml")
    assert (project.options.icons[0] / "material" / "database.svg").is_file()


def test_zensical_toml(tmp_path):
    (tmp_path / "zensical.toml").write_text(
        "[project.markdown_extensions.linework]\nmermaid = true\n"
        "[project.markdown_extensions.pymdownx.snippets]\n"
    )
    project = find_project(tmp_path)
    assert project.settings.mermaid
    assert project.snippets == {}


def test_without_a_configuration_the_current_folder_is_the_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert find_project(tmp_path / "a" / "b.mmd").docs == tmp_path


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("plugins: [{linework: {mermiad: true}}]", 'did you mean "mermaid"'),
        ("plugins: [{linework: {png_scale: big}}]", "must be a number"),
        ("plugins: [{linework: {style: neat}}]", "clean or sketch"),
        ("plugins: [", "line 1"),
        ("INHERIT: mkdocs.yml", "inherits from itself"),
    ],
)
def test_a_wrong_configuration_is_explained(tmp_path, text, message):
    (tmp_path / "mkdocs.yml").write_text(text)
    with pytest.raises(SettingsError, match=message):
        find_project(tmp_path)


def test_a_link_out_of_the_project_is_refused(tmp_path):
    (tmp_path / "secret.mmd").write_text("graph TD")
    (root := tmp_path / "project").mkdir()
    (root / "mkdocs.yml").write_text("site_name: x")
    (root / "inside.mmd").symlink_to(tmp_path / "secret.mmd")
    with pytest.raises(DiagramError, match="outside the project"):
        find_project(root).read(root / "inside.mmd")


def test_a_mistake_in_an_inherited_file_is_placed_there(tmp_path):
    (tmp_path / "mkdocs.yml").write_text("INHERIT: base.yml\n")
    (tmp_path / "base.yml").write_text("site_name: A\nplugins:\n\t- linework\n")
    with pytest.raises(SettingsError, match=r"base\.yml: .* \(at line 3\)"):
        find_project(tmp_path)
