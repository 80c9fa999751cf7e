/** Doors, each drawn along x from 0 to its length. */
import type { Wall } from "../../wire";
import { paintCurtain } from "./curtains";
import { bar, type Ctx, disc, INK, withTransform, ring, rectangle, stroke, tone } from "./canvas";
import { GLASS, type Material } from "./materials";

const SWING = 1.35;
const MAX_LEAF_WIDTH = 1.3;

export const isSmashed = (door: Wall) => door.worn.some(([, , body]) => !body);

function paintLeaf(ctx: Ctx, door: Wall, { colour, thickness }: Material, length: number): void {
  if (door.passable) return paintCurtain(ctx, 0, length, door.transparent ? GLASS.colour : colour);
  rectangle(ctx, length / 2, 0, length, thickness + 0.05, INK, 0.02);
  rectangle(ctx, length / 2, 0, length - 0.03, thickness, colour, 0.02);
  const panel = door.transparent ? GLASS.colour : tone(colour, -0.35);
  bar(ctx, 0.14, 0, length - 0.26, 0, panel, thickness * (door.transparent ? 0.8 : 0.3));
  for (const side of [-1, 1])
    disc(ctx, length - 0.16, side * (thickness / 2 + 0.035), 0.04, "#f0dca0", INK);
}

function paintPadlock(ctx: Ctx): void {
  disc(ctx, 0, 0, 0.21, "#171a21", "#f2e6c4");
  ring(ctx, 0, -0.045, 0.062, "#f2e6c4", 0.032);
  rectangle(ctx, 0, 0.045, 0.21, 0.15, "#f2e6c4", 0.02);
  disc(ctx, 0, 0.045, 0.026, INK);
}

function paintHingedLeaf(ctx: Ctx, door: Wall, material: Material, length: number): void {
  const open = door.state === "open";
  const reach = Math.min(length, MAX_LEAF_WIDTH);
  // Draw the arc of the door's swing, as on a floor plan.
  ctx.beginPath();
  ctx.arc(0, 0, reach, 0, SWING);
  if (!open) ctx.lineTo(0, 0);
  ctx.setLineDash([0.06, 0.06]);
  stroke(ctx, `rgba(235,220,190,${open ? 0.45 : 0.2})`, 0.018);
  ctx.setLineDash([]);
  withTransform(ctx, [0, 0], open ? SWING : 0, () =>
    paintLeaf(ctx, door, material, open ? reach : length),
  );
}

export function paintDoor(ctx: Ctx, wall: Wall, material: Material, length: number): void {
  const isGone = isSmashed(wall);
  rectangle(ctx, length / 2, 0, length, 0.2, "rgba(200,190,170,0.13)");
  if (!isGone) {
    const leaves = length > MAX_LEAF_WIDTH ? 2 : 1;
    for (let i = 0; i < leaves; i++)
      withTransform(ctx, [i * length, 0], 0, () => {
        if (i) ctx.scale(-1, 1);
        paintHingedLeaf(ctx, wall, material, length / leaves);
      });
  }
  for (const x of [0, length])
    rectangle(ctx, x, 0, 0.15, Math.max(0.29, material.thickness + 0.1), "#c9c3b4", 0.02, INK);
  if (!isGone && wall.state === "locked") {
    const { a, b } = ctx.getTransform();
    withTransform(ctx, [length / 2, 0], -Math.atan2(b, a), () => paintPadlock(ctx));
  }
}
