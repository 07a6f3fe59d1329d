import json

from support.sites import Site


def test_a_disk_error_names_the_file_but_not_its_folders(tmp_path):
    site = Site(tmp_path, {"index.md": "# Home", "../.linework": "in the folder's way"})
    error = json.loads(site.run("-m", "linework", "tool", "list_drawings", "{}").stdout)["error"]
    assert error["code"] == "disk_error"
    assert "(.linework)" in error["message"] and str(tmp_path) not in error["message"]
