"""Time each chart beside a flowchart with as many items, from Mermaid text to a validated SVG.

    python tests/benchmarks/chart_cpu.py [ITEMS...]

The flowchart is a tree. An XY chart's items are its bars, and a Sankey diagram's are its nodes.
"""

import sys
import time

from scoring import verdict

import linework


def sources(count):
    def lines(header, line, first=0):
        return "\n".join([header, *map(line, range(first, count))])

    names, values = (
        ", ".join(f"{lead}{n * 7 % 90}" for n in range(count)) for lead in ("Item ", "")
    )
    return {
        "flowchart": lines("flowchart", lambda n: f"n{n // 3} --> n{n}[Item {n}]", 1),
        "gantt": lines(
            "gantt\nexcludes weekends\nItem :t0, 2025-01-06, 2d",
            lambda n: f"Item {n} :t{n}, after t{n // 3}, {n % 9 + 1}d",
            1,
        ),
        "xy-chart": f"xychart\nx-axis [{names}]\nbar [{values}]",
        "pie": lines("pie", lambda n: f'"Item {n}": {n % 9 + 1}'),
        "quadrant": lines(
            "quadrantChart", lambda n: f"Item {n}: [0.{n * 37 % 97:02}, 0.{n * 53 % 89:02}]"
        ),
        "journey": lines("journey", lambda n: f"Item {n}: {n % 5 + 1}: Me"),
        "sankey": lines("sankey", lambda n: f"Item {n // 3},Item {n},{n % 9 + 1}", 1),
    }


def milliseconds(text):
    start = time.process_time()
    linework.loads(text, "mermaid").to_svg()
    return 1000 * (time.process_time() - start)


def main(*counts):
    checks = {}
    for count in map(int, counts or (15, 150)):
        texts = sources(count)
        rounds = [{kind: milliseconds(text) for kind, text in texts.items()} for _ in range(7)]
        least = {kind: min(each[kind] for each in rounds) for kind in texts}
        print(count, "items:", ", ".join(f"{kind} {ms:.1f} ms" for kind, ms in least.items()))
        flowchart = least.pop("flowchart")
        for kind, ms in least.items():
            checks[f"{kind} {ms / flowchart:.2f}x at {count}"] = ms <= flowchart
    return verdict(checks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
