import { useEffect, useRef } from "preact/hooks";
import { boardExtent } from "../../map/art/grid";
import { paintBoard } from "../../map/art/paint";
import { centre } from "../../map/geometry/hexes";
import { colourOf } from "../../ui/looks";
import type * as wire from "../../wire";

const THUMBNAIL_WIDTH = 720;

export function Thumbnail({ table }: { table: wire.TableView }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const ctx = canvas.current!.getContext("2d")!;
    const board = { ...table.map, objects: table.objects };
    const extent = boardExtent(board);
    const [[left, top], [right, bottom]] = extent;
    const scale = THUMBNAIL_WIDTH / (right - left);
    Object.assign(ctx.canvas, { width: THUMBNAIL_WIDTH, height: (bottom - top) * scale });
    ctx.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    paintBoard(ctx, board, extent, scale);
    for (const token of Object.values(table.tokens).filter(({ hidden }) => !hidden)) {
      ctx.beginPath();
      ctx.arc(...centre(token.at), 0.4, 0, 2 * Math.PI);
      Object.assign(ctx, { fillStyle: colourOf(token), strokeStyle: "#0e1116", lineWidth: 0.1 });
      ctx.fill();
      ctx.stroke();
    }
  }, [table]);
  return <canvas ref={canvas} />;
}
