import random

import pytest

from linework.ir.markup import literal, parse, plain, to_markup
from linework.text.styled import RULE, Style, StyledRun, StyledText, styled_text

BOLD, ITALIC, CODE = Style(bold=True), Style(italic=True), Style(code=True)
BOTH = Style(bold=True, italic=True)


@pytest.mark.parametrize(
    "typed",
    [
        "a*b*c", "2**3**4", "长*宽*高",
        "snake_case_name", "__init__", "_private_", "*.py", "*.py *.js",
        "**/*.py", "src/**/x/**", "*foo*.txt", "2 * 3 * 4", "f(*args, **kwargs)", "(*a) + (b*)",
        "char *a, *b", "SELECT *, count(*)", "0..* to 1..*", "****", "**half", "C:\\new\\notes.txt",
        "\\*a\\*", "if a<b and c>d", "GET /orders/<code>?sort=<label>", "List<B>", "<b>open",
        "close</i>", "<span class='x'>y</span>", "&lt; &amp;",
        "$$a *b* c$$", "$x_i *y* z$", "~5 ~10",
        "a~~b~~c", "~~~", "it`s", "a[i](x)", "- 5", "1. Validate", "---", "---\na", "a\n---",
        "+ name\n- secret\n- key", "a\n-b", "a\n* b",
    ],
)  # fmt: skip
def test_what_is_not_surely_markup_keeps_every_character(typed):
    assert parse(typed) == StyledText(typed)
    assert literal(typed) == typed


@pytest.mark.parametrize(
    ("typed", "runs"),
    [
        ("**a** *b*.", [("a", BOLD), " ", ("b", ITALIC), "."]),
        ("***a***", [("a", BOTH)]),
        ("**a *b***", [("a ", BOLD), ("b", BOTH)]),
        ("*a **b** c*", [("a ", ITALIC), ("b", BOTH), (" c", ITALIC)]),
        ("**all *args**", [("all *args", BOLD)]),
        ("*(optional)*", [("(optional)", ITALIC)]),
        ("**$5** or **$6**", [("$5", BOLD), " or ", ("$6", BOLD)]),
        ("订单**重要**的", ["订单", ("重要", BOLD), "的"]),
        ("`**a**<br>` ``x`y``", [("**a**<br>", CODE), " ", ("x`y", CODE)]),
        ("```py\nif a:\n  b\n```", [("if a:", CODE), "\n", ("  b", CODE)]),
        ("~~a~~<U>b</u>", [("a", Style(struck=True)), ("b", Style(underlined=True))]),
        ("x<sub>k</sub>", ["x", ("k", Style(script="sub"))]),
        ("[**docs**](a.md)", [("docs", BOLD)]),
        ("<b>a<br>b</b>", [("a", BOLD), "\n", ("b", BOLD)]),
        ("a\n---\n- b\n  - c", ["a", RULE, "• b\n  • c"]),
        ("a<hr>- b<br>- c", ["a", RULE, "• b\n• c"]),
        ("<plain>**a**</plain>", ["**a**"]),
        (
            '<span style="color: red; font-size: 150%">a</span>',
            [("a", Style(color="red", size=1.5))],
        ),
    ],
)
def test_markup_is_read_as_runs(typed, runs):
    assert list(parse(typed).runs()) == [
        StyledRun(run) if isinstance(run, str) else run for run in runs
    ]


def test_an_exponent_keeps_its_meaning_without_styles():
    assert (
        plain("2<sup>32</sup> 10<sup>-3</sup> H<sub>2</sub>O 1<sup>st</sup>") == "2³² 10⁻³ H₂O 1st"
    )
    assert list(parse("10<sup>-3</sup>").runs())[1] == ("-3", Style(script="sup"))


def test_runs_are_written_as_a_person_would():
    runs = [StyledRun("Title", BOLD), RULE, StyledRun("• a\n• "), StyledRun("b()", CODE)]
    assert to_markup(runs) == "**Title**\n---\n- a\n- `b()`"


def test_any_runs_read_back_the_same():
    chance = random.Random(5)
    pieces = [*"ab2 \n\t*`~<>[]()$-+•_\\", "**", "---", "- ", "<b>", "</b>", "<plain>", "</plain>",
              "<br>", "<hr>", "](a.md)", "$$", "字"]  # fmt: skip
    for _ in range(1500):
        runs = [
            StyledRun(
                "".join(chance.choices(pieces, k=chance.randint(1, 5))),
                Style(
                    *(chance.random() < 0.2 for _ in range(5)),
                    chance.choice(["", "", "", "sup", "sub"]),
                    chance.choice(["", "", "", "#f00"]),
                    chance.choice([1, 1, 1, 1.25]),
                ),
            )
            if chance.random() < 0.9
            else RULE
            for _ in range(chance.randint(1, 4))
        ]
        assert parse(to_markup(runs)) == styled_text(runs), runs
        words = "".join(run.text for run in runs if run != RULE)
        assert parse(literal(words)) == StyledText(words)


@pytest.mark.parametrize("unit", ["*a ", "**a ", "<b>", "<plain>", "[a", "$a ", "<code>a", "\n "])
def test_marks_without_partners_are_kept_however_many(unit):
    assert plain(unit * 30_000).split() == (unit * 30_000).split()
