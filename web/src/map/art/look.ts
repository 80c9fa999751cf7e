import type { Ctx, Random } from "./canvas";
import type { Debris } from "./rubble";

/** What a painter is told. It draws about the origin, facing along x. */
export interface PaintArgs {
  ctx: Ctx;
  colour: string;
  /** Its size along x and y. */
  w: number;
  h: number;
  random: Random;
}

/** One kind of object. */
export interface Look {
  colour: string;
  /** Along and across its facing, when it fills one hex. */
  size: [number, number];
  round?: boolean;
  /** Over several hexes it is one long thing, or one big one; by default there is one in each. */
  spans?: "long" | "big";
  debris?: Debris;
  paint: (sitter: PaintArgs) => void;
  /** What is left when it breaks, besides debris. */
  wreck?: (sitter: PaintArgs) => void;
}
