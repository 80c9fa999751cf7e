import type { Ctx, Random } from "./canvas";
import type { Debris } from "./rubble";

/** The arguments of an object's painter, which draws round the origin, facing along x. */
export interface PaintArgs {
  ctx: Ctx;
  colour: string;
  /** The object's size along x and y. */
  w: number;
  h: number;
  random: Random;
}

/** The appearance of one kind of object. */
export interface Look {
  colour: string;
  /** The size along and across the object's facing, when it fills one hex. */
  size: [number, number];
  round?: boolean;
  /**
   * Whether an object over several hexes is drawn once, long or big. By default each hex has a
   * copy.
   */
  spans?: "long" | "big";
  debris?: Debris;
  paint: (args: PaintArgs) => void;
  /** Paints what is left of a broken object, besides debris. */
  wreck?: (args: PaintArgs) => void;
}
