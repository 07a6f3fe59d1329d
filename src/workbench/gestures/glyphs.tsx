/** Small pictures of DiagramIR's shapes, lines and arrowheads. */

const ring = (radius: number, x = 14, y = 10) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** An outline, and a part that is filled. */
type Glyph = [outline: string, solid?: string];

const SHAPES: Record<string, Glyph> = {
  any: [`M10 13H4V3h11v2${ring(5.5, 18, 12.5)}`],
  rectangle: ["M3 3h22v14H3z"],
  rounded: ["M7 3h14q4 0 4 4v6q0 4-4 4H7q-4 0-4-4V7q0-4 4-4z"],
  stadium: ["M8 4h12a6 6 0 0 1 0 12H8A6 6 0 0 1 8 4z"],
  subroutine: ["M3 3h22v14H3zM7 3v14M21 3v14"],
  circle: [ring(8)],
  "double-circle": [ring(8.5) + ring(5.5)],
  ellipse: ["M2 10a12 7 0 1 0 24 0a12 7 0 1 0-24 0"],
  diamond: ["M14 1.5L25 10l-11 8.5L3 10z"],
  hexagon: ["M7 3h14l5 7-5 7H7l-5-7z"],
  cylinder: ["M6 5a8 3 0 1 0 16 0A8 3 0 1 0 6 5v10a8 3 0 0 0 16 0V5"],
  tube: ["M22 4a3 6 0 1 0 0 12a3 6 0 1 0 0-12H6a3 6 0 0 0 0 12h16"],
  parallelogram: ["M8 4h18l-6 12H2z"],
  "parallelogram-left": ["M2 4h18l6 12H8z"],
  trapezoid: ["M8 4h12l6 12H2z"],
  "trapezoid-down": ["M2 4h24l-6 12H8z"],
  flag: ["M3 4h22v12H3l5-6z"],
  document: ["M4 3h20v12q-5-3-10 0t-10 0z"],
  note: ["M5 3h13l5 5v9H5zM18 3v5h5"],
  cloud: ["M8 16a4 4 0 0 1-.5-8a6.5 6.5 0 0 1 12.5-1a4.5 4.5 0 0 1 .5 9z"],
  text: ["M9 4h10M14 4v12"],
  initial: ["", ring(5.5)],
  final: [ring(7.5), ring(4)],
  choice: ["M14 4l6 6-6 6-6-6z"],
  fork: ["", "M4 8h20v4H4z"],
  history: [`${ring(8)}M11 6v8M17 6v8M11 10h6`],
};

const [BAR, FOOT] = ["M20 5v10", "M25 5l-8 5 8 5"];

const HEADS: Record<string, Glyph> = {
  none: ["M3 10h15M22 10h.2M25.5 10h.2"],
  arrow: ["M3 10h16", "M25 10l-8-4v8z"],
  open: ["M3 10h22M18 5l7 5-7 5"],
  triangle: ["M3 10h13M25 10l-9-5v10z"],
  diamond: ["M3 10h11", "M25 10l-6-4-6 4 6 4z"],
  "hollow-diamond": ["M3 10h10M25 10l-6-4-6 4 6 4z"],
  circle: ["M3 10h15", ring(4, 21)],
  "hollow-circle": [`M3 10h14${ring(4, 21)}`],
  cross: ["M3 10h18M17 6l8 8M25 6l-8 8"],
  one: [`M3 10h22${BAR}`],
  many: [`M3 10h22${FOOT}`],
  "zero-or-one": [`M3 10h7M16 10h9${ring(3, 13)}${BAR}`],
  "one-or-many": [`M3 10h22M15 5v10${FOOT}`],
  "zero-or-many": [`M3 10h7M16 10h9${ring(3, 13)}${FOOT}`],
};

const LINES: Record<string, Glyph> = {
  any: ["M5 5h18M5 10h4M12 10h4M19 10h4M5 15h.2M9.5 15h.2M14 15h.2M18.5 15h.2M23 15h.2"],
  solid: ["M3 10h22"],
  dashed: ["M3 10h5M11.5 10h5M20 10h5"],
  dotted: ["M4 10h.3M9 10h.3M14 10h.3M19 10h.3M24 10h.3"],
  invisible: ["M3 10h5M20 10h5M17 5l-6 10"],
};

const GLYPHS = { shape: SHAPES, head: HEADS, tail: HEADS, line: LINES };
/** For no value, and for a word that has no picture here. */
const AUTOMATIC: Glyph = ["M3 7V3h4M12 3h4M21 3h4v4M25 13v4h-4M16 17h-4M7 17H3v-4"];

export function Glyph({ of, value = "" }: { of: keyof typeof GLYPHS; value?: string }) {
  const [outline, solid] = GLYPHS[of][value] ?? AUTOMATIC;
  return (
    <svg className={`glyph ${of}`} viewBox="0 0 28 20" aria-hidden="true">
      <path d={outline} />
      {solid && <path d={solid} fill="currentColor" />}
    </svg>
  );
}
