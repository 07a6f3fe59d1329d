"""Seeded Mermaid sources, made from each type's documented syntax.

In a template, `⟨name⟩` is one of the templates of that name, and `⟨w⟩` is a word used only once.
"""

import re
from itertools import count


def choices(text):
    return [
        each.strip(" ")
        for each in text.replace("\n", "¦").replace("⏎", "\n").split("¦")
        if each.strip()
    ]


PARTS = {
    "id": """A ¦ b ¦ c1 ¦ my_id ¦ 42 ¦ Été ¦ 订单 ¦ order ¦ ending ¦ states ¦ notes
        x ¦ o ¦ v ¦ classy ¦ To""",
    "text": """⟨w⟩ ¦ ⟨w⟩ ⟨w⟩ ¦ ⟨w⟩, ⟨w⟩? ¦ ⟨w⟩<br/>⟨w⟩ ¦ ⟨w⟩ #9829; ⟨w⟩ ¦ ⟨w⟩/⟨w⟩ ¦ ⟨w⟩ 50% ⟨w⟩
        ⟨w⟩ & ⟨w⟩ ¦ ⟨w⟩'s ⟨w⟩ ¦ ⟨w⟩-⟨w⟩ ¦ <b>⟨w⟩</b> ⟨w⟩ ¦ ⟨w⟩ = ⟨w⟩ + 1 ¦ 日本 ⟨w⟩ ¦ ⟨w⟩ end
        #quot;⟨w⟩#quot; ¦ ⟨w⟩*⟨w⟩ ¦ ⟨w⟩.⟨w⟩! ¦ $⟨w⟩ ¦ ⟨w⟩_⟨w⟩""",
    "free": """⟨text⟩ ¦ ⟨text⟩ ¦ ⟨w⟩(⟨w⟩) ¦ ⟨w⟩ [⟨w⟩] ¦ ⟨w⟩: ⟨w⟩ ¦ ⟨w⟩ {⟨w⟩} ¦ ⟨w⟩ --> ⟨w⟩
        ⟨w⟩ | ⟨w⟩ ¦ ⟨w⟩ > ⟨w⟩ ¦ ⟨w⟩@⟨w⟩ ¦ https://⟨w⟩.org ¦ ⟨w⟩ #1 ⟨w⟩ ¦ ⟨w⟩ ~ ⟨w⟩""",
    "quoted": '"⟨free⟩" ¦ "⟨free⟩" ¦ "⟨w⟩; ⟨w⟩" ¦ "`**⟨w⟩** _⟨w⟩_`" ¦ "⟨w⟩ %% ⟨w⟩" ¦ "⟨w⟩⏎ ⟨w⟩"',
    "label": "⟨text⟩ ¦ ⟨quoted⟩",
    "dir": "TB ¦ BT ¦ LR ¦ RL",
    "css": "fill:#f9f ¦ fill:#bbf,stroke:#f66,stroke-width:2px ¦ stroke-dasharray: 5 ¦ color:red;",
    "common": """%% ⟨w⟩ ¦ accTitle: ⟨w⟩ ¦ accDescr: ⟨w⟩ ¦ accDescr {⏎⟨w⟩⏎}
        %%{init: {"theme": "dark"}}%%""",
    "look": "classDef k ⟨css⟩ ¦ classDef k,j ⟨css⟩ ¦ classDef default ⟨css⟩ ¦ direction ⟨dir⟩",
    "node": """⟨id⟩ ¦ ⟨id⟩ ¦ ⟨id⟩:::k ¦ ⟨id⟩[⟨label⟩] ¦ ⟨id⟩(⟨label⟩) ¦ ⟨id⟩([⟨label⟩]) ¦ a-b
        a.b
        ⟨id⟩[[⟨label⟩]] ¦ ⟨id⟩[(⟨label⟩)] ¦ ⟨id⟩((⟨label⟩)) ¦ ⟨id⟩>⟨label⟩] ¦ ⟨id⟩{⟨label⟩}
        ⟨id⟩{{⟨label⟩}} ¦ ⟨id⟩[/⟨label⟩/] ¦ ⟨id⟩[\\⟨label⟩\\] ¦ ⟨id⟩[/⟨label⟩\\]
        ⟨id⟩(((⟨label⟩)))
        ⟨id⟩@{ shape: ⟨shape⟩, label: "⟨free⟩" } ¦ ⟨id⟩@{ shape: ⟨shape⟩ } ¦ ⟨id⟩[⟨label⟩]:::k
        ⟨id⟩ & ⟨node⟩ ¦ ⟨id⟩@{⏎ label: "⟨w⟩"⏎} ¦ ⟨id⟩["⟨w⟩" ⟨w⟩] ¦ ⟨id⟩[" "]""",
    "shape": "rect ¦ cyl ¦ docs ¦ notch-rect ¦ tri ¦ brace ¦ text ¦ lean-r ¦ cloud ¦ delay",
    "link": """--> ¦ --- ¦ -.-> ¦ ==> ¦ ~~~ ¦ --o ¦ --x ¦ <--> ¦ o--o ¦ x--x ¦ ----> ¦ -..->
        ===
        -->|⟨label⟩| ¦ -- ⟨label⟩ --> ¦ -. ⟨w⟩ .-> ¦ == ⟨label⟩ ==> ¦ ---|⟨label⟩| ¦ <-.->
        <==>
        e⟨w⟩@--> ¦ <-- ⟨w⟩ --> ¦ o-- ⟨w⟩ --o ¦ -.- ¦ -.-x ¦ ==o ¦ --> |⟨w⟩| ¦ -- ⟨w⟩ ---
        .->""",
    "flowchart": """⟨node⟩ ¦ ⟨node⟩ ⟨link⟩ ⟨node⟩ ¦ ⟨node⟩ ⟨link⟩ ⟨node⟩; ¦ ⟨common⟩ ¦ ⟨look⟩
        ⟨node⟩ ⟨link⟩ ⟨node⟩ ⟨link⟩ ⟨node⟩ ¦ ⟨node⟩-->⟨node⟩ ¦ subgraph ⟨w⟩⏎⟨flowchart⟩⏎end
        subgraph ⟨w⟩ [⟨label⟩]⏎⟨flowchart⟩⏎end ¦ subgraph ⟨label⟩⏎⟨node⟩⏎end
        subgraph⏎⟨id⟩⏎end
        style ⟨id⟩ ⟨css⟩ ¦ class ⟨id⟩,⟨id⟩ k ¦ A-->b⏎linkStyle 0 ⟨css⟩
        linkStyle default ⟨css⟩
        A⏎click A "https://e.org" "⟨w⟩" _blank ¦ A⏎click A call go(1) "⟨w⟩" ¦ A⏎click A go
        linkStyle default interpolate basis ¦ A e1@--> b⏎e1@{ animate: true }
        subgraph g [⟨w⟩]⏎⟨w⟩ --> ⟨w⟩⏎end⏎g@{ view: collapsed }""",
    "who": "⟨id⟩ ¦ ⟨id⟩ ¦ Web App ¦ web-app ¦ a.b ¦ db#58;80 ¦ f(x) ¦ a/b ¦ a=b ¦ C++x ¦ a&b",
    "arrow": """-> ¦ --> ¦ ->> ¦ -->> ¦ <<->> ¦ <<-->> ¦ -x ¦ --x ¦ -) ¦ --) ¦ -|\\ ¦ -|/
        --|/
        /|- ¦ \\|-- ¦ -\\\\ ¦ -// ¦ //- ¦ \\\\-- ¦ ->>() ¦ ()->> ¦ ()->>()""",
    "message": "⟨who⟩⟨arrow⟩⟨who⟩: ⟨free⟩ ¦ ⟨who⟩ ⟨arrow⟩ ⟨who⟩ : ⟨w⟩ ¦ A->>b: ¦ A->>b:wrap: ⟨w⟩",
    "sequence": """⟨message⟩ ¦ ⟨message⟩ ¦ ⟨message⟩; ¦ ⟨common⟩ ¦ participant ⟨who⟩
        actor ⟨who⟩
        participant ⟨id⟩ as ⟨free⟩ ¦ participant ⟨id⟩@{ "type": "⟨role⟩" } ¦ title ⟨text⟩
        participant ⟨id⟩@{ "type": "⟨role⟩", "alias": "⟨w⟩" }
        actor ⟨id⟩@{ "type": "queue" } as ⟨w⟩
        A->>+b: ⟨w⟩⏎b-->>-A: ⟨w⟩ ¦ A->>b: ⟨w⟩⏎activate b⏎deactivate b
        Note right of ⟨who⟩: ⟨free⟩
        Note over ⟨who⟩,⟨who⟩: ⟨free⟩ ¦ note left of ⟨who⟩ : ⟨free⟩ ¦ loop ⟨free⟩⏎⟨message⟩⏎end
        alt ⟨text⟩⏎⟨message⟩⏎else ⟨text⟩⏎⟨message⟩⏎end ¦ opt⏎⟨message⟩⏎end ¦ autonumber
        autonumber 10 5
        par ⟨text⟩⏎⟨message⟩⏎and ⟨text⟩⏎⟨message⟩⏎end ¦ break ⟨text⟩⏎⟨message⟩⏎end
        autonumber off
        critical ⟨text⟩⏎⟨message⟩⏎option ⟨text⟩⏎⟨message⟩⏎end ¦ rect rgb(1, 2, 3)⏎⟨message⟩⏎end
        box Aqua ⟨text⟩⏎actor ⟨w⟩⏎end ¦ box ⟨text⟩⏎participant ⟨w⟩⏎end
        par_over ⟨w⟩⏎⟨message⟩⏎end
        create actor N as ⟨w⟩⏎A->>N: ⟨w⟩⏎destroy N⏎A-xN: ⟨w⟩ ¦ link A: ⟨w⟩ @ https://e.org
        links A: {"⟨w⟩": "https://e.org"} ¦ properties A: {"class": "k", "icon": "@clock"}
        details A: ⟨w⟩""",
    "role": "boundary ¦ control ¦ entity ¦ database ¦ collections ¦ queue",
    "at": "⟨id⟩ ¦ ⟨id⟩ ¦ [*] ¦ ⟨id⟩:::k ¦ a.b ¦ a/b ¦ f(x)",
    "state": """⟨id⟩ ¦ ⟨at⟩ --> ⟨at⟩ ¦ ⟨at⟩-->⟨at⟩: ⟨free⟩ ¦ ⟨at⟩ --> ⟨at⟩ : ⟨text⟩
        ⟨id⟩ : ⟨free⟩
        state "⟨free⟩" as ⟨id⟩ ¦ state ⟨w⟩ {⏎⟨state⟩⏎} ¦ state "⟨text⟩" as ⟨w⟩ {⏎[*] --> ⟨w⟩⏎}
        state ⟨w⟩ <<choice>> ¦ state ⟨w⟩ <<fork>> ¦ state ⟨w⟩ [[join]]
        state ⟨w⟩ {⏎⟨w⟩⏎--⏎⟨w⟩⏎}
        note right of ⟨id⟩ : ⟨text⟩ ¦ note left of ⟨id⟩⏎⟨free⟩⏎⟨text⟩⏎end note ¦ ⟨common⟩
        ⟨look⟩
        A⏎class A k ¦ A⏎style A ⟨css⟩ ¦ hide empty description ¦ scale 350 width
        A --> b %% ⟨w⟩
        A⏎click A href "https://e.org" ¦ A⏎click A "https://e.org" "⟨w⟩" ¦ state ⟨w⟩⏎{⏎⟨w⟩⏎}
        state ⟨id⟩ ¦ state "⟨w⟩" as ⟨id⟩ : ⟨w⟩ ¦ state ⟨w⟩ { ⟨w⟩ --> ⟨w⟩ }""",
    "name": "⟨id⟩ ¦ ⟨id⟩ ¦ `My ⟨w⟩!` ¦ ⟨w⟩~T~ ¦ a-b ¦ a.b",
    "member": """+int ⟨w⟩ ¦ -⟨w⟩(a, b) ¦ #⟨w⟩() bool ¦ ~List~int~ ⟨w⟩ ¦ +⟨w⟩()* ¦ ⟨w⟩()$
        int ⟨w⟩$
        +⟨w⟩(List~T~ a) List~List~V~~ ¦ ⟨w⟩ ¦ +⟨w⟩[] ⟨w⟩ ¦ ⟨w⟩() int* ¦ __⟨w⟩__() ¦ ⟨w⟩ = 1""",
    "relation": """<|-- ¦ *-- ¦ o-- ¦ --> ¦ -- ¦ ..> ¦ ..|> ¦ .. ¦ <|--|> ¦ --* ¦ --o ¦ <..
        ()--
        --() ¦ "1" --> "*" ¦ "⟨w⟩" o-- ¦ <--> ¦ *--o""",
    "class": """class ⟨name⟩ ¦ class ⟨id⟩["⟨free⟩"] ¦ class ⟨name⟩ {⏎⟨member⟩⏎⟨member⟩⏎}
        ⟨common⟩
        ⟨id⟩ : ⟨member⟩ ¦ ⟨name⟩ ⟨relation⟩ ⟨name⟩ ¦ ⟨name⟩ ⟨relation⟩ ⟨name⟩ : ⟨text⟩ ¦ ⟨look⟩
        class A⏎<<⟨w⟩>> A ¦ class ⟨id⟩ {⏎<<⟨w⟩>>⏎⟨w⟩: int⏎} ¦ class ⟨id⟩ <<⟨w⟩>>
        class ⟨id⟩:::k
        note "⟨free⟩" ¦ class A⏎note for A "⟨free⟩" ¦ namespace ⟨w⟩ {⏎class ⟨w⟩⏎}
        class ⟨id⟩{}
        namespace ⟨w⟩.⟨w⟩ {⏎class ⟨w⟩ {⏎⟨member⟩⏎}⏎} ¦ class A⏎cssClass "A" k
        class A⏎style A ⟨css⟩
        class A⏎link A "https://e.org" "⟨w⟩" ¦ class A⏎callback A "go"
        class A⏎click A call go()
        class ⟨id⟩:::k {⏎⟨member⟩⏎} ¦ class ⟨id⟩ { ⟨member⟩ }
        namespace ⟨w⟩["⟨w⟩"] {⏎class ⟨w⟩⏎}
        A<|--b ¦ A--ob ¦ class ⟨id⟩ {⏎⟨w⟩⏎--⏎⟨w⟩()⏎}""",
    "entity": '⟨id⟩ ¦ ⟨id⟩ ¦ LINE-ITEM ¦ "⟨w⟩ ⟨w⟩" ¦ ⟨id⟩:::k ¦ a.b ¦ 1.5 ¦ user',
    "ends": """||--o{ ¦ }|..|{ ¦ |o--o| ¦ }o--|| ¦ only one to zero or more ¦ 1 to 1+ ¦ ||.-o{
        many(0) optionally to many(1) ¦ one or more to one ¦ 0+ to 1 ¦ u--|{""",
    "row": """string ⟨w⟩ ¦ int ⟨w⟩ PK ¦ int ⟨w⟩ PK, FK "⟨free⟩" ¦ varchar(9) ⟨w⟩ UK
        text[] ⟨w⟩
        decimal(6,2) ⟨w⟩ ¦ int *⟨w⟩ ¦ list~int~ ⟨w⟩ ¦ string? ⟨w⟩ ¦ a.b ⟨w⟩-⟨w⟩
        int `⟨w⟩ ⟨w⟩`""",
    "er": """⟨entity⟩ ¦ ⟨entity⟩ ⟨ends⟩ ⟨entity⟩ : ⟨w⟩ ¦ ⟨entity⟩ ⟨ends⟩ ⟨entity⟩ : "⟨free⟩"
        ⟨entity⟩ {⏎⟨row⟩⏎⟨row⟩⏎} ¦ ⟨id⟩[⟨w⟩] { ⟨row⟩ } ¦ ⟨id⟩["⟨free⟩"] ¦ ⟨entity⟩ {}
        ⟨common⟩
        ⟨look⟩ ¦ A⏎style A ⟨css⟩ ¦ A⏎class A k ¦ A||--o{b:"" ¦ subgraph ⟨w⟩ [⟨w⟩]⏎⟨w⟩⏎end
        A b""",
    "idea": """⟨text⟩ ¦ ⟨text⟩ ¦ ⟨id⟩[⟨label⟩] ¦ ⟨id⟩(⟨label⟩) ¦ ⟨id⟩((⟨label⟩))
        ⟨id⟩))⟨label⟩((
        ⟨id⟩)⟨label⟩( ¦ ⟨id⟩{{⟨label⟩}} ¦ [⟨label⟩] ¦ ⟨w⟩: ⟨w⟩; ⟨w⟩ ¦ ⟨w⟩ ⟨w⟩[⟨w⟩]""",
    "mindmap": """⏎    ⟨idea⟩ ¦ ⏎      ⟨idea⟩ ¦ ⏎        ⟨idea⟩ ¦ ⏎    :::k j
        ⏎    ::icon(fa fa-book)
        ⏎ %% ⟨w⟩""",
    "timeline": """⟨text⟩ : ⟨free⟩ ¦ ⟨w⟩ : ⟨free⟩ : ⟨text⟩ ¦ ⟨w⟩ : ⟨w⟩⏎ : ⟨text⟩
        section ⟨text⟩
        title ⟨free⟩ ¦ ⟨text⟩ ¦ ⟨common⟩ ¦ ⟨w⟩ : 10:30 ⟨w⟩ ¦ ⟨w⟩ : ⟨w⟩; ⟨w⟩ ¦ ⟨w⟩ : 5%% ⟨w⟩""",
}  # fmt: skip
HEADERS = {
    "flowchart": "flowchart ⟨dir⟩ ¦ graph TD; ¦ graph ¦ flowchart-elk LR ¦ swimlane-beta LR",
    "sequence": "sequenceDiagram",
    "state": "stateDiagram ¦ stateDiagram-v2",
    "class": "classDiagram ¦ classDiagram-v2",
    "er": "erDiagram",
    "mindmap": "mindmap⏎  ⟨idea⟩ ¦ mindmap ⟨idea⟩",
    "timeline": "timeline ¦ timeline LR ¦ timeline TD",
}


def source(kind, rng):
    numbers = count(10)

    def expanded(template):
        return re.sub(r"⟨(\w+)⟩", lambda part: made(part[1]), template)

    def made(name):
        return f"w{next(numbers)}q" if name == "w" else expanded(rng.choice(choices(PARTS[name])))

    front = rng.choice(["", "", "", "---\ntitle: ⟨w⟩\n---\n"])
    header = expanded(front + rng.choice(choices(HEADERS[kind])))
    return "\n".join([header, *(made(kind) for _ in range(rng.randint(1, 3)))]) + "\n"


def varied(text, rng):
    """With one space, line end or sign more or fewer, after the line that names the type."""
    start = text.index("\n", text.rfind("---\n", 0, 24) + 4) + 1
    at = rng.choice(
        [found.start() for found in re.finditer(r"\W|\b", text) if found.start() >= start]
    )
    added = rng.choice(["", "", " ", " ", "\n", "\n", *";,:.-_*&#%!?'\"/=+@|<>()[]{}~"])
    return text[:at] + added + text[at + (not added) :]
