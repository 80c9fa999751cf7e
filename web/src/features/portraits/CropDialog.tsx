import "./crop.css";
import Cropper, { type CropperSelection } from "cropperjs";
import { useEffect, useRef, useState } from "preact/hooks";
import { callApi } from "../../state/api";
import { seatKey } from "../../state/connection";
import { clamp } from "../../ui/clamp";
import { Dialog } from "../../ui/controls";
import { pictureUrl } from "../../ui/Emblem";
import { showError } from "../../ui/toasts";

/** The size at which the server keeps a portrait. */
const PORTRAIT_PIXELS = 320;
const MIN_SIZE = 24;
const KEY_STEP = 8;
// prettier-ignore
const KEYS: Record<string, [x: number, y: number, size: number]> = {
  ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0], ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0],
  "+": [-1, -1, 2], "=": [-1, -1, 2], "-": [1, 1, -2],
};
const CORNERS = ["nw", "ne", "se", "sw"].map(
  (corner) => `<cropper-handle action="${corner}-resize" theme-color="#fff"></cropper-handle>`,
);
const TEMPLATE = `<cropper-canvas background>
  <cropper-image initial-center-size="cover"></cropper-image>
  <cropper-selection aspect-ratio="1" movable resizable zoomable precise>
    <cropper-handle action="move" plain></cropper-handle>${CORNERS.join("")}
  </cropper-selection>
</cropper-canvas>`;

type Square = Pick<CropperSelection, "x" | "y" | "width">;

/** Returns the nearest square that lies inside the frame. */
function inside(frame: HTMLElement, { x, y, width }: Square): Square {
  const size = Math.min(Math.max(width, MIN_SIZE), frame.offsetWidth, frame.offsetHeight);
  return {
    x: clamp(x, 0, frame.offsetWidth - size),
    y: clamp(y, 0, frame.offsetHeight - size),
    width: size,
  };
}

/** Puts a cropper in the frame, which takes the picture's shape, and returns its selection. */
function startCropping(frame: HTMLElement, image: HTMLImageElement): CropperSelection {
  const scale = Math.min(
    (frame.parentElement!.clientWidth - 16) / image.naturalWidth,
    (innerHeight * 0.55) / image.naturalHeight,
  );
  frame.style.width = `${Math.ceil(image.naturalWidth * scale)}px`;
  frame.style.height = `${Math.ceil(image.naturalHeight * scale)}px`;
  const cropper = new Cropper(image, { container: frame, template: TEMPLATE });
  const selection = cropper.getCropperSelection()!;
  selection.addEventListener("change", (event) => {
    const wanted = (event as CustomEvent<Square>).detail;
    const { x, y, width } = inside(frame, wanted);
    if (Math.hypot(x - wanted.x, y - wanted.y, width - wanted.width) < 0.01) return;
    event.preventDefault();
    selection.$change(x, y, width, width);
  });
  // A face is usually above the middle of a tall picture.
  const size = Math.min(frame.offsetWidth, frame.offsetHeight);
  selection.$change((frame.offsetWidth - size) / 2, (frame.offsetHeight - size) / 5, size, size);
  return selection;
}

interface CropProps {
  /** A new picture, or the id of a portrait. */
  picture: File | string;
  /** Is given the id of the stored portrait. */
  onCropped: (id: string) => unknown;
  onClose: () => void;
}

/** Lets somebody choose the part of a picture that a token shows, and uploads that part. */
export function CropDialog({ picture, onCropped, onClose }: CropProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [selection, setSelection] = useState<CropperSelection>();
  const [isBusy, setBusy] = useState(false);
  useEffect(() => {
    const url = typeof picture === "string" ? pictureUrl(picture) : URL.createObjectURL(picture);
    const image = Object.assign(new Image(), { src: url, alt: "" });
    image.onload = () => frame.current && setSelection(startCropping(frame.current, image));
    image.onerror = () => {
      showError(new Error("That is not a whole PNG, JPEG, WebP, GIF or BMP picture."));
      onClose();
    };
    return () => URL.revokeObjectURL(url);
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    const [x, y, size] = KEYS[event.key]?.map((part) => part * KEY_STEP) ?? [];
    if (!selection || size === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const width = selection.width + size;
    selection.$change(selection.x + x!, selection.y + y!, width, width);
  }

  async function upload() {
    const canvas = await selection!.$toCanvas({
      width: PORTRAIT_PIXELS,
      height: PORTRAIT_PIXELS,
      beforeDraw: (context) => (context.imageSmoothingQuality = "high"),
    });
    const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    const { id } = await callApi<{ id: string }>(seatKey.value, "portraits", blob!);
    await onCropped(id);
  }

  function confirm() {
    setBusy(true);
    upload().then(onClose, (error) => {
      setBusy(false);
      showError(error);
    });
  }

  return (
    <Dialog title="Crop the portrait" class="crop" onClose={onClose}>
      <div>
        <div
          ref={frame}
          class="frame"
          role="application"
          aria-label="The part to show"
          aria-describedby="crop-hint"
          tabIndex={0}
          autofocus
          onKeyDown={onKeyDown}
        />
      </div>
      <small id="crop-hint">
        Drag the circle or its corners, or pinch it. Arrow keys move it, and + and − resize it.
      </small>
      <button class="primary" disabled={!selection || isBusy} onClick={confirm}>
        Use this part
      </button>
    </Dialog>
  );
}
