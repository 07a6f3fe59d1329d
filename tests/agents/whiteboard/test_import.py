"""`linework import` against a scripted model."""

import signal
import subprocess
import sys
import threading
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from support.editing import eventually
from support.photos import ADDITION, READING, photo
from support.scripted_model import KEY, Reply, silence
from support.traced import joins, words
from typer.testing import CliRunner

import linework
from linework.cli import app
from linework.languages.csv import LINK_HEADER, SHAPE_HEADER

UNREADABLE = "done,circle,540,120,sixty,60,End\n"


@pytest.fixture
def model(local_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.jpg").write_bytes(photo())
    return local_model


def run(*arguments):
    return CliRunner().invoke(
        app, ["import", *(arguments or ["board.jpg"])], catch_exceptions=False
    )


def scene(name="board.excalidraw"):
    return linework.load(name).scene


def kept():
    return sorted(path.name for path in Path(".linework/imports/board").iterdir())


def sent(url):
    return b64decode(url.partition(",")[2])


def test_the_good_path(model):
    model.script(f"Here it is:\n```csv\n{READING}```", ADDITION, "OK")
    result = run()
    assert (result.exit_code, result.stdout) == (0, "board.excalidraw\n")
    assert joins(scene()) == [("idea", "draft"), ("draft", "done")]
    assert words(scene()) == {"idea": "Idea", "draft": "Draft", "done": "Published", "a1": "write"}
    assert "Look for what was missed: 2 rows changed" in result.stderr
    assert all(x in model.heard(0) for x in (SHAPE_HEADER, LINK_HEADER, "640 by 300"))
    assert "a1,arrow,idea,draft,write" in model.heard(1)
    assert [len(model.images(n)) for n in range(3)] == [1, 1, 2]
    assert sent(model.images(2)[1]) == Path(".linework/imports/board/04-convert.png").read_bytes()
    assert kept() == [
        *("01-prepare.jpg", "02-read-answer.txt", "02-read.csv", "03-review-answer.txt"),
        *("03-review.csv", "04-convert.csv", "04-convert.png", "05-compare-answer.txt"),
    ]


def test_the_photo_is_sent_upright_small_and_without_metadata(model):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Secret Camera"})
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)
    Path("board.jpg").write_bytes(photo((4000, 2000), exif=exif, comment="Secret", xmp=b"Secret"))
    model.script(READING, "OK", "OK")
    run()
    content = sent(model.images(0)[0])
    image = Image.open(BytesIO(content))
    assert (image.size, dict(image.getexif())) == ((784, 1568), {})
    assert max(image.getpixel((770, 10))) < 30
    assert b"Secret" not in content


def test_what_is_transparent_is_sent_as_white(model):
    Image.new("RGBA", (50, 50)).save("board.png")
    model.script(READING, "OK", "OK")
    run("board.png")
    assert Image.open(BytesIO(sent(model.images(0)[0]))).getpixel((9, 9)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"Dear diary", "not an image"), (b"", "not an image"), (photo()[:900], "damaged")],
    ids=["text", "empty", "cut"],
)
def test_a_file_that_is_no_image(model, content, cause):
    Path("board.jpg").write_bytes(content)
    result = run()
    assert result.exit_code == 1 and cause in result.stderr
    assert (model.requests, [path.name for path in Path().iterdir()]) == ([], ["board.jpg"])


def test_problems_go_back_to_the_model(model):
    model.script(
        READING + UNREADABLE + "a2,arrow,draft,don\n",
        "OK",
        "done,circle,540,120,60,60,End",
        "a2,arrow,draft,done",
        "OK",
    )
    assert run().exit_code == 0
    assert UNREADABLE.strip() in model.heard(2) and 'its w is "sixty"' in model.heard(2)
    assert 'did you mean "done"?' in model.heard(3) and "sixty" not in model.heard(3)
    assert joins(scene())[-1] == ("draft", "done")


def test_the_validators_findings_go_back_to_the_model(model):
    model.script(
        READING.replace("Idea", "\U00013000"), "OK", "idea,rounded,40,100,160,90,Idea", "OK"
    )
    assert run().exit_code == 0
    assert "no font has U+13000" in model.heard(2)
    assert words(scene())["idea"] == "Idea"


def test_repairs_run_out_and_the_rest_is_kept(model):
    model.script(READING + UNREADABLE, "OK", *[UNREADABLE] * 3, "OK")
    result = run()
    assert (result.exit_code, len(model.requests), len(model.images())) == (1, 6, 2)
    assert result.stderr.count('its w is "sixty"') == 1
    assert joins(scene()) == [("idea", "draft")]


def test_a_change_for_the_worse_is_discarded(model):
    worse, gutting = "a1,arrow,idea,x\na3,arrow,x,y", "idea,delete\ndraft,delete"
    model.script(READING + ADDITION + "a9,arrow,idea,x", "OK", worse, "a9,delete", gutting, "OK")
    result = run()
    assert (result.exit_code, result.stderr.count("discarded")) == (0, 2)
    assert joins(scene()) == [("idea", "draft"), ("draft", "done")]


def test_the_comparison_corrects_and_is_shown_the_new_picture(model):
    model.script(READING + ADDITION, "OK", "a1,arrow,draft,idea\ndone,delete", "OK")
    assert run().exit_code == 0
    assert joins(scene()) == [("draft", "idea")]
    assert model.images(2)[1] != model.images(3)[1]


def test_comparisons_run_out(model):
    model.script(READING, "OK", "a1,arrow,idea,draft,one", "a1,arrow,idea,draft,two", "OK")
    result = run()
    assert (len(model.requests), words(scene())["a1"]) == (4, "two")
    assert "has not confirmed" in result.stderr


def test_a_complaint_without_rows_is_no_confirmation(model):
    model.script(READING, "OK", *["It is not OK: a box is missing."] * 2)
    assert "has not confirmed" in run().stderr


def test_a_connection_that_drops_mid_row_is_not_trusted(model):
    model.script(Reply(READING + "done,circle,540,120,60,6", raw=""))
    assert run().exit_code == 1
    assert "done" not in {element["id"] for element in scene().elements}


def test_long_output_continues_and_a_cut_row_is_not_trusted(model):
    whole = READING + ADDITION
    cut, again = whole.index("Draft") + 2, whole.index("draft,rounded")
    model.script(Reply(f"```csv\n{whole[:cut]}", finish="length"), whole[again:], "OK", "OK")
    assert run().exit_code == 0
    assert "cut off" in model.heard(1) and "150,85,Dr" not in model.heard(1)
    assert (words(scene())["draft"], len(joins(scene()))) == ("Draft", 2)


def test_output_that_never_gets_further(model):
    model.script(Reply(READING + "done,cir", finish="length"), Reply("done,ci", finish="length"))
    result = run()
    assert result.exit_code == 1 and "cut off" in result.stderr
    assert joins(scene()) == [("idea", "draft")]


def test_an_answer_that_a_filter_stopped_is_not_taken_for_whole(model):
    model.script(Reply(READING + "done,circle,540,120,60,6", finish="content_filter"))
    result = run()
    assert result.exit_code == 1 and "content filter" in result.stderr
    assert set(words(scene())) == {"idea", "draft", "a1"}


def test_a_timeout_keeps_the_rows_that_came(model, monkeypatch):
    monkeypatch.setenv("LINEWORK_MODEL_TIMEOUT", "3")
    model.script(Reply(READING + "done,circle,540,120,60,6", gate=threading.Event()))
    result = run()
    assert result.exit_code == 1
    assert "did not answer in time" in result.stderr and "best result so far" in result.stderr
    assert set(words(scene())) == {"idea", "draft", "a1"}


def test_a_refused_key_is_explained_and_not_shown(model):
    model.script(Reply(f"Bad key {KEY}", status=401))
    result = run()
    assert result.exit_code == 1 and "refused the key" in result.stderr
    assert KEY not in result.stderr and not Path("board.excalidraw").exists()


def test_a_photo_of_no_diagram(model):
    model.script("That is a cat.", "OK", "OK")
    result = run()
    assert result.exit_code == 1 and "found no diagram" in result.stderr


def test_ctrl_c_keeps_the_best_result(model):
    model.script(READING, silence())
    command = [sys.executable, "-m", "linework", "import", "board.jpg"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        eventually(lambda: len(model.requests) == 2)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 1 and "cancelled" in said and "Traceback" not in said
    assert joins(scene()) == [("idea", "draft")]


def test_no_file_is_overwritten(model):
    Path("board.excalidraw").write_text("mine")
    assert run("board.jpg", "--out", "board.excalidraw").exit_code == 1
    assert model.requests == []
    model.script(READING, "OK", lambda _: Path("board-2.excalidraw").write_text("mine") and "OK")
    assert run().stdout == "board-3.excalidraw\n"
    assert {Path(f"board{n}.excalidraw").read_text() for n in ("", "-2")} == {"mine"}


def test_as_a_diagram(model):
    model.script(READING, ADDITION, "OK")
    assert run("board.jpg", "--as", "diagram").exit_code == 0
    assert list(linework.load("board.diagram.yaml").diagram.nodes) == ["idea", "draft", "done"]
    assert run("board.jpg", "--as", "diagram", "--out", "x.excalidraw").exit_code == 2


def test_without_a_model_it_names_both_ways_and_still_takes_csv(model, monkeypatch):
    monkeypatch.delenv("LINEWORK_MODEL")
    result = run()
    assert result.exit_code == 1
    assert all(
        x in result.stderr for x in ("LINEWORK_MODEL", "linework mcp", "linework-whiteboard")
    )
    Path("rows.csv").write_text(READING)
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['PIL', 'mcp', 'openai', 'pydantic_ai']));"
        "from linework.cli import main; main()"
    )
    subprocess.run([sys.executable, "-c", code, "import", "rows.csv"], check=True)
    assert joins(scene("rows.excalidraw")) == [("idea", "draft")]
