import { lookUp } from "../../ui/lookUp";
import type { Scenery } from "../../wire";
import { type Box, boxOf, distance } from "../geometry/points";
import { type PaintView } from "./canvas";
import { MARKINGS } from "./markings";
import { paintSurface, polygonOf, SURFACES } from "./surfaces";

const PLAIN = { colour: "#3a404b" };

export interface SceneryItem {
  item: Scenery;
  box: Box;
}

export function sceneryItemOf(item: Scenery): SceneryItem {
  // A marking's second point may be on its rim, so it can reach as far the other way.
  const [first, second] = item.points;
  const reach = first && second && lookUp(MARKINGS, item.look) ? distance(first, second) * 1.4 : 0;
  return { item, box: boxOf(item.points, lookUp(SURFACES, item.look) ? 0.1 : 2.2 + reach) };
}

export function paintScenery(view: PaintView, { item }: SceneryItem): void {
  const { ctx } = view;
  const surface = lookUp(SURFACES, item.look);
  const marking = lookUp(MARKINGS, item.look);
  if (marking) {
    ctx.save();
    marking(ctx, item);
    ctx.restore();
  } else if (item.look !== "light") {
    paintSurface(view, surface ?? PLAIN, polygonOf(item.points), item.colour);
  }
}
