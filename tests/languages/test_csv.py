"""Element CSV as models and spreadsheets write it."""

import csv
import io
import random
from pathlib import Path

import pytest

from linework.diagnostics import DiagramError
from linework.languages.csv import (
    LINK_HEADER,
    SHAPE_HEADER,
    CsvRow,
    is_table,
    read_table,
    write_table,
)

SAMPLES = Path(__file__).parent / "samples"
SHORT, MASTRA = ((SAMPLES / name).read_text("utf-8") for name in ("whiteboard.csv", "elements.csv"))
GOOD = "z,ellipse,1,2,30,40,Fine"


def rewritten(text, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(csv.reader(io.StringIO(text)))
    return output.getvalue()


def test_mastras_columns_with_a_cell_too_many():
    table = read_table(MASTRA)
    inbox, text, triage, link = table.rows
    assert (table.problems, table.in_pixels) == ([], True)
    assert (inbox.box, inbox.color, inbox.labels) == ((40, 40, 160, 80), "#1971c2", ("inboxText",))
    assert (text.text, text.font_size) == ("Inbox,\nunsorted", 20)
    assert (triage.type, triage.text) == ("ellipse", "Triage")
    assert (link.source, link.target, link.points) == ("inbox", "triage", ((205, 80), (335, 80)))
    assert link.heads == ("none", "arrow")


@pytest.mark.parametrize("text", [SHORT, MASTRA], ids=["short", "mastra"])
@pytest.mark.parametrize(
    "change",
    [
        lambda x: f"Sure, here it is, as asked:\n\n```csv\n{x}```\nIt has boxes, text, and arrows.",
        lambda x: f"{x}Let me know, if anything is missing!",
        lambda x: "\ufeff" + x.replace("\n", "\r\n"),
        lambda x: x.replace("\n", "\r"),
        lambda x: x.replace("\n", "\n\n"),
        lambda x: x.replace("\n", ",\n"),
        lambda x: "".join(f"  {line} \n" for line in x.splitlines()),
        lambda x: x.replace("id,type", "ID,Type").replace(",arrow,", ",ARROW,"),
        lambda x: x.replace(",false", ",FALSE"),
        lambda x: "sep=;\n" + rewritten(x, delimiter=";"),
        lambda x: rewritten(x, delimiter="\t"),
        lambda x: rewritten(x, quoting=csv.QUOTE_ALL),
        lambda x: rewritten(x.replace("\\n", "\n")),
        lambda x: x.replace('""', '\\"'),
        lambda x: x.replace('""', '"'),
        lambda x: x.replace('"{', "{").replace('}"', "}").replace('"[[', "[[").replace(']]"', "]]"),
        lambda x: x.replace('"[[', "'[[").replace(']]"', "]]'"),
    ],
)
def test_the_way_it_is_written_changes_nothing(text, change):
    assert is_table(change(text))
    assert read_table(change(text)) == read_table(text)


def test_a_markdown_table():
    text = "| id | type | x | y | w | h | text |\n|---|---|\n| a | Box | 1 | 2 | 3 | 4 | One, two |"
    assert read_table(text).rows == [CsvRow("a", "rectangle", box=(1, 2, 3, 4), text="One, two")]


def test_decimal_commas():
    table = read_table("id;type;x;y;w;h;text\na;box;1,5;2,25;30;40;A, B\nb;box;1,200;2;3;4")
    assert table.rows == [CsvRow("a", "rectangle", box=(1.5, 2.25, 30, 40), text="A, B")]
    assert [found.line for found in table.problems] == [3]


def test_shapes_and_links_in_any_order_or_under_one_header():
    mixed = f"{SHAPE_HEADER}\n{LINK_HEADER}\n1,arrow,2,z,go\n{GOOD}\nfree,line,0,0,-9,0"
    single = "id,type,x,y,w,h,text,from,to\n1,arrow,,,,,go,2,z\n" + f"{GOOD}\nfree,line,0,0,-9,0"
    assert read_table(mixed) == read_table(single)
    assert [row.id for row in read_table(mixed).rows] == ["1", "z", "free"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,box,1,2,3,4,Check stock, price", "may be part of its text"),
        ("a,box,1,2,3,4,Stop, red", "may be part of its text"),
        ("a,box,1,2,3,4,Stock,price", 'its color is "price"'),
        ("a,box,1,2,3,4,,,,one,two", "11 cells for 10 columns"),
        ('a,box,1,2,3,4,"Open', "quote is not closed"),
        ('a,box,1,2,3,4,"Say "hi" now"', "goes on after its quote"),
        ("a,box,1,2,3,Words", 'its h is "Words"'),
        ("a,box,1,2", "has no w"),
        ("a,box,nan,2,3,4", 'its x is "nan"'),
        ("a,box,1e99,2,3,4", "a number from"),
        ("a,box,1,2,0,4", "no area"),
        ("a,blob,1,2,3,4", 'its type is "blob"'),
        ("a;box;1;2;3;4", "no type"),
        ("a,box,1,2,3,4,caf\ufffd", "UTF-8"),
        ("a,box,1,2,3,4,\x1b[32mGreen", "control characters"),
        ("y,box,1,2,3,4", 'row 2 has the id "y" too'),
        ("the rest of some row", "no type"),
    ],
)
def test_a_row_that_cannot_be_read_is_reported_and_harms_no_other(row, cause):
    table = read_table(f"{SHAPE_HEADER}\ny,box,9,9,9,9\n{row}\n{GOOD}\n")
    [found] = table.problems
    assert (found.line, found.severity) == (3, "warning")
    assert found.message.startswith("row 3 ") and cause in found.message
    assert [each.id for each in table.rows] == ["y", "z"]


def test_a_long_row_that_lacks_a_cell_is_not_shifted():
    table = read_table(MASTRA.replace("160,80,Triage,", "160,80,"))
    assert [found.line for found in table.problems] == [4]
    assert "triage" not in [row.id for row in table.rows]


def test_a_cell_too_many_is_refused_if_it_leaves_two_meanings():
    table = read_table("id,type,x,y,w,h,text,color,line\na,box,1,2,3,4,,red,,dashed")
    assert (table.rows, len(table.problems)) == ([], 1)


def test_words_in_an_unknown_column_are_not_lost_silently():
    [found] = read_table("id,type,x,y,w,h,name\na,box,1,2,3,4,Shop").problems
    assert (found.code, found.severity) == ("csv.ignored", "warning")


def test_deleted_rows_are_left_out():
    assert "triage" not in [
        x.id for x in read_table(MASTRA.replace("13,1,false", "13,1,true")).rows
    ]


@pytest.mark.parametrize(
    "text", ["flowchart LR\n  a[id,type,x,y] --> b", "title: id, type, x, y", "a,b\n1,2", ""]
)
def test_other_text_is_no_table(text):
    assert not is_table(text)
    with pytest.raises(DiagramError, match="no line names the columns"):
        read_table(text)


def test_too_many_rows_are_refused():
    with pytest.raises(DiagramError, match="more than 2,000 rows"):
        read_table(SHAPE_HEADER + "".join(f"\nn{n},box,1,2,3,4" for n in range(2001)))


def test_any_words_are_written_so_that_they_read_back():
    rng = random.Random(1)
    parts = [
        "a",
        "null",
        ",",
        ";",
        '"',
        "'",
        "[]",
        '["x"]',
        "{",
        " b ",
        "\n",
        "用户",
        "|",
        "#",
        "1",
    ]
    for _ in range(1000):
        text, caption = ("".join(rng.choices(parts, k=rng.randint(1, 5))) for _ in "ab")
        text, caption = (
            "\n".join(" ".join(y.split()) for y in x.split("\n")).strip() for x in (text, caption)
        )
        rows = [
            CsvRow("a", "circle", box=(1, 2, 3, 4), text=text, caption=caption),
            CsvRow("b", "line", text=text, source="a", target="a", line="dashed"),
        ]
        table = read_table(write_table(rows))
        assert (table.rows, table.problems) == (rows, [])


def test_damage_never_raises():
    rng = random.Random(2)
    for _ in range(500):
        header, _, body = rng.choice([SHORT, MASTRA]).partition("\n")
        letters = list(body)
        for _ in range(6):
            letters[rng.randrange(len(letters))] = rng.choice(["", *',;"[]{}\n\0-e9'])
        table = read_table(f"{header}\n{''.join(letters)}")
        assert table.rows or table.problems
