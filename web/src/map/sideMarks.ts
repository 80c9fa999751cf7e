/** The outline around a token that tells its side by shape, since colours are characters' own. */
import type { TokenView } from "../wire";

/** An SVG path around a token of radius 49, and its fill. */
export interface SideMark {
  path: string;
  fill: string;
}

function star(points: number, fill: string): SideMark {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const angle = (Math.PI * (index + 1)) / points;
    const radius = index % 2 ? 47 : 66;
    return [Math.sin(angle), -Math.cos(angle)].map((part) => Math.round(part * radius)).join();
  });
  return { path: `M${corners.join(" ")}Z`, fill };
}

const MARKS = [
  star(12, "#ff5a5f"),
  { path: "M-52-52H52V52H-52Z", fill: "#62c4f5" },
  { path: "M0-72 72 0 0 72-72 0Z", fill: "#c79bff" },
  star(6, "#5fd68b"),
  star(20, "#ff9fc0"),
];

/** Returns each side's mark. The players' first side has none, and nor have bystanders. */
export function sideMarks(tokens: TokenView[]): Map<string, SideMark> {
  const plain = tokens.find(({ owner, side }) => owner && side)?.side ?? "heroes";
  const sides = new Set(tokens.map(({ side }) => side).filter((side) => side && side !== plain));
  return new Map([...sides].map((side, index) => [side, MARKS[index % MARKS.length]!]));
}
