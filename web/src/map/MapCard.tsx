import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { boxOnPane, camera, paneSize, shiftView, toScreen } from "./camera";
import { boxOf, overlaps } from "./geometry/points";
import type { Point } from "../wire";

type Side = "left" | "right";

interface Props {
  label: string;
  /**
   * The points that the card must not cover. It goes on the side of the map that is further from
   * them.
   */
  avoid: Point[];
  /** The point that is kept in view, even if the others have to be covered. */
  target?: Point;
  /** Whether the card stays on its side, so that it does not jump from under the pointer. */
  isHeld: boolean;
  children: ComponentChildren;
}

/** How far a card reaches from its side of the map, in pixels. */
const CARD_REACH = 282;
const MIN_CLEARANCE = 16;

export function MapCard({ label, avoid, target, isHeld, children }: Props) {
  const card = useRef<HTMLElement>(null);
  const [width, height] = paneSize.value;
  const clearance = Math.max(MIN_CLEARANCE, camera.value.k / 2);
  const room = (side: Side, points: Point[]) =>
    Math.min(...points.map(toScreen).map(([x]) => (side === "left" ? x : width - x)));
  const freerOf = (points: Point[]) =>
    room("left", points) > room("right", points) ? "left" : "right";
  const covers = (side: Side) => !!target && room(side, [target]) < CARD_REACH + clearance;
  const best = covers(freerOf(avoid)) ? freerOf([target!]) : freerOf(avoid);
  const side = useRef<Side>(best);
  const aimedAt = useRef(String(target));
  if (!isHeld || (aimedAt.current !== String(target) && covers(side.current))) side.current = best;
  aimedAt.current = String(target);

  // On a narrow map neither side is clear of the target, so the map moves.
  useLayoutEffect(() => {
    if (!isHeld || !target || !card.current) return;
    const box = boxOnPane(card.current);
    const pixel = toScreen(target);
    if (box[1][0] - box[0][0] > CARD_REACH || !overlaps(box, boxOf([pixel], MIN_CLEARANCE))) return;
    const clear = side.current === "left" ? box[1][0] + clearance : box[0][0] - clearance;
    shiftView([clear - pixel[0], 0]);
  }, [isHeld, String(target)]);

  // On a phone a tall card takes height from the map.
  useLayoutEffect(() => {
    const below = isHeld && target ? toScreen(target)[1] + clearance - height : 0;
    if (below > 0) shiftView([0, -below]);
  }, [height]);

  return (
    <section
      ref={card}
      class={`card floating ${side.current} ${isHeld ? "" : "passing"}`}
      aria-label={label}
    >
      {children}
    </section>
  );
}
