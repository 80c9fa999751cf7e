import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { minus, plus } from "../../map/geometry/points";
import { IconButton } from "../../ui/controls";
import type { Point } from "../../wire";
import type { Marks } from "./grids";
import { type PreviewTransform, paintPreview, type PreviewScene } from "./paintPreview";

const MAX_ZOOM = 40;
const HEXES_IN_A_CLOSE_UP = 2.6;
const NUDGES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface PreviewProps {
  sketch: PreviewScene;
  marks: Point[];
  onMark: (index: number, point: Point) => void;
}

/** Previews the imported map. It pans and zooms, and its marks can be dragged. */
export function Preview({ sketch, marks, onMark }: PreviewProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [lens, setLens] = useState(zoomIdentity);
  const behaviour = useMemo(() => zoom<HTMLCanvasElement, unknown>(), []);
  const [width, height] = sketch.preview.size;

  function fit() {
    const { clientWidth, clientHeight } = canvas.current!;
    const k = 0.96 * Math.min(clientWidth / width, clientHeight / height);
    const [x, y] = [(clientWidth - k * width) / 2, (clientHeight - k * height) / 2];
    behaviour.scaleExtent([k / 2, k * MAX_ZOOM]);
    behaviour.transform(select(canvas.current!), zoomIdentity.translate(x, y).scale(k));
  }
  useLayoutEffect(() => {
    behaviour.on("zoom", (event: D3ZoomEvent<HTMLCanvasElement, unknown>) =>
      setLens(event.transform),
    );
    select(canvas.current!).call(behaviour);
    const observer = new ResizeObserver(fit);
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, [width, height]);
  useLayoutEffect(() => paintPreview(canvas.current!, sketch, lens));

  const zoomBy = (factor: number) => () => behaviour.scaleBy(select(canvas.current!), factor);
  return (
    <div class="preview">
      <canvas ref={canvas} role="img" aria-label="Preview of the map" />
      {marks.map((point, index) => (
        <Mark key={index} {...{ index, point, lens }} onMove={(to) => onMark(index, to)} />
      ))}
      <div class="zooms">
        <IconButton repeats icon={ZoomIn} label="Zoom the preview in" onClick={zoomBy(1.6)} />
        <IconButton repeats icon={ZoomOut} label="Zoom the preview out" onClick={zoomBy(1 / 1.6)} />
        <IconButton icon={Maximize} label="Fit the preview" onClick={fit} />
      </div>
    </div>
  );
}

function Mark(props: {
  index: number;
  point: Point;
  lens: PreviewTransform;
  onMove: (to: Point) => void;
}) {
  const { index, point, lens, onMove } = props;
  const grip = useRef<Point | null>(null);
  const under = ({ clientX, clientY }: PointerEvent): Point => [clientX / lens.k, clientY / lens.k];
  return (
    <button
      type="button"
      class="mark"
      aria-label={`Mark ${index + 1}`}
      title="Drag it, or nudge it with the arrow keys"
      style={{ left: `${lens.x + point[0] * lens.k}px`, top: `${lens.y + point[1] * lens.k}px` }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = minus(point, under(event));
      }}
      onPointerMove={(event) => grip.current && onMove(plus(under(event), grip.current))}
      onLostPointerCapture={() => (grip.current = null)}
      onKeyDown={(event) => {
        const nudge = NUDGES[event.key];
        if (!nudge) return;
        event.preventDefault();
        onMove(plus(point, nudge, (event.shiftKey ? 3 : 0.25) / lens.k));
      }}
    >
      <b>{index + 1}</b>
    </button>
  );
}

/** Shows a close-up of each mark, and of the fourth corner, where a misfit is largest. */
export function CloseUps({
  sketch,
  marks,
  isFlat,
}: {
  sketch: PreviewScene;
  marks: Marks;
  isFlat: boolean;
}) {
  const [first, second, third] = marks.points;
  const hex = Math.hypot(...minus(second, first)) / marks.along;
  const spots: [string, Point][] = [
    ["1", first],
    ...(isFlat ? [2, 1] : [1, 2]).map((n): [string, Point] => [`${n + 1}`, marks.points[n]!]),
    ["", plus(second, minus(third, first))],
  ];
  return (
    <div class="close-ups">
      {spots.map(([name, point]) => (
        <CloseUp key={name} {...{ sketch, name, point, hex }} />
      ))}
    </div>
  );
}

function CloseUp(props: { sketch: PreviewScene; name: string; point: Point; hex: number }) {
  const { sketch, name, point, hex } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const { clientWidth: width, clientHeight: height } = canvas.current!;
    const k = width / (HEXES_IN_A_CLOSE_UP * hex);
    const lens = { k, x: width / 2 - point[0] * k, y: height / 2 - point[1] * k };
    if (Number.isFinite(k)) paintPreview(canvas.current!, sketch, lens);
  });
  return (
    <div>
      <canvas ref={canvas} role="img" aria-label={name ? `Round mark ${name}` : "The far corner"} />
      {name && <b>{name}</b>}
    </div>
  );
}
