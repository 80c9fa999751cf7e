/** Small pictures of objects and surfaces, drawn by the map's own painters. */
import { Ban } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PaintView } from "../../map/art/canvas";
import { paintProp, propsOf } from "../../map/art/objects";
import { paintSurface, SURFACES } from "../../map/art/surfaces";
import { type Box, boxOf, cornersOf } from "../../map/geometry/points";
import { centre } from "../../map/geometry/hexes";
import { table } from "../../state/view";
import type { Hex, MapObject } from "../../wire";
import { sentenceCase } from "../../ui/text";

const DETAIL_PIXELS_PER_HEX = 60;

interface SwatchProps {
  /** A key for the picture. The swatch is repainted when it changes. */
  of: string;
  box: Box;
  pixels: number;
  paint: (view: PaintView) => void;
}

export function Swatch({ of, box, pixels, paint }: SwatchProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const ctx = canvas.current!.getContext("2d")!;
    const [[left, top], [right]] = box;
    ctx.reset();
    ctx.scale(pixels / (right - left), pixels / (right - left));
    ctx.translate(-left, -top);
    paint({ ctx, box, scale: DETAIL_PIXELS_PER_HEX });
  }, [of]);
  return <canvas ref={canvas} width={pixels} height={pixels} aria-hidden />;
}

export const painterOf = (thing: MapObject) => (view: PaintView) =>
  propsOf(thing).forEach((prop) => paintProp(view, prop));

export function rotatedModel(model: MapObject, facing: number): MapObject {
  let { also } = model;
  for (let n = 0; n < facing; n++) also = also.map(([q, r]): Hex => [-r, q + r]);
  return { ...model, also, facing };
}

function frameOf(model: MapObject): Box {
  const [prop] = propsOf(model);
  const reach = model.look === "lamp_post" ? 0.9 : Math.max(prop!.w, prop!.h, 0.9) * 0.62;
  return boxOf([model.also.length ? prop!.at : centre(model.at)], reach);
}

interface Choice {
  value: string | undefined;
  onChange: (look: string) => unknown;
}

export function ObjectPicker({ value, onChange }: Choice) {
  const stamps = Object.entries(table.value.game.stamps);
  return (
    <>
      {[...new Set(stamps.map(([, { shelf }]) => shelf))].map((name) => (
        <div key={name} role="group" aria-label={name}>
          <h3>{name}</h3>
          <div class="swatches objects">
            {stamps
              .filter(([, { shelf }]) => shelf === name)
              .map(([look, { model }]) => (
                <button
                  key={look}
                  type="button"
                  aria-label={sentenceCase(model.name)}
                  title={sentenceCase(model.name)}
                  aria-pressed={look === value}
                  onClick={() => onChange(look)}
                >
                  <Swatch of={look} box={frameOf(model)} pixels={88} paint={painterOf(model)} />
                </button>
              ))}
          </div>
        </div>
      ))}
    </>
  );
}

const SURFACE_SAMPLE_BOX = boxOf([[0.1, 0.1]], 0.6);

export function SurfacePicker(
  props: Choice & { label: string; mayBeBare?: boolean; bare?: string },
) {
  const { label, value, onChange, mayBeBare, bare = "none" } = props;
  const looks = Object.keys(SURFACES).filter((look) => !look.startsWith("steps") || !mayBeBare);
  return (
    <div role="group" aria-label={label}>
      <h3>
        {label}
        {value !== undefined && `: ${sentenceCase(value) || bare}`}
      </h3>
      <div class="swatches">
        {[...(mayBeBare ? [""] : []), ...looks].map((look) => (
          <button
            key={look}
            type="button"
            aria-label={sentenceCase(look || bare)}
            title={sentenceCase(look || bare)}
            aria-pressed={look === value}
            onClick={() => onChange(look)}
          >
            {look ? (
              <Swatch
                of={look}
                box={SURFACE_SAMPLE_BOX}
                pixels={56}
                paint={(view) =>
                  paintSurface(view, SURFACES[look]!, cornersOf(SURFACE_SAMPLE_BOX), null)
                }
              />
            ) : (
              <Ban />
            )}
          </button>
        ))}
      </div>
    </div>
  );
}
