/** Tokens' portraits and emblems, as images that a canvas can draw. */
import { h, render } from "preact";
import { pictureUrl } from "../../ui/Emblem";
import { type Appearance, iconOf } from "../../ui/looks";

export type FaceImages = (token: Appearance) => HTMLImageElement | null;
type Icon = NonNullable<ReturnType<typeof iconOf>>;

export const INK = "#0e1116";
const EMBLEM_PIXELS = 256;
/** There are few emblems, so their addresses are never revoked. */
const emblemUrls = new Map<Icon, string>();

function emblemUrl(icon: Icon): string {
  if (!emblemUrls.has(icon)) {
    const holder = document.createElement("div");
    render(h(icon, { color: INK, size: EMBLEM_PIXELS, strokeWidth: 2.3 }), holder);
    const svg = new XMLSerializer().serializeToString(holder.firstChild!);
    emblemUrls.set(icon, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
  }
  return emblemUrls.get(icon)!;
}

/** Loads each token's portrait, or else its emblem. A token has none if that fails. */
export async function loadFaces(tokens: Appearance[]): Promise<FaceImages> {
  const urlOf = (token: Appearance) => {
    const icon = iconOf(token);
    return token.portrait ? pictureUrl(token.portrait) : icon ? emblemUrl(icon) : "";
  };
  const images = new Map<string, HTMLImageElement>();
  await Promise.allSettled(
    [...new Set(tokens.map(urlOf))].filter(Boolean).map(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      images.set(src, image);
    }),
  );
  return (token) => images.get(urlOf(token)) ?? null;
}
