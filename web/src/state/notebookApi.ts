/** The routes of the table's notebook, which the page calls the Journal. */
import { callApi, fetchBlob } from "./api";
import { seatKey } from "./connection";
import { viewpoint } from "./view";

export const PICTURE_FILES = ".png,.jpg,.jpeg,.webp,.gif,.bmp";

function routeFor(name: string, query: Record<string, string>): string {
  const { as } = viewpoint.peek();
  return `notebook/${name}?${new URLSearchParams(as ? { ...query, as } : query)}`;
}

export const readNotebook = <T>(name: string, query: Record<string, string> = {}) =>
  callApi<T>(seatKey.peek(), routeFor(name, query));

export const changeNotebook = <T>(name: string, body: object) =>
  callApi<T>(seatKey.peek(), `notebook/${name}`, body);

/** Stores a picture for a page or a scene, and returns its id. */
export const uploadPicture = async (file: File) =>
  (await changeNotebook<{ id: string }>("pictures", file)).id;

/** Returns a file's name as a title. */
export const titleOf = ({ name }: File) =>
  [...name.replace(/\.[^.]*$/, "")].slice(0, 100).join("") || "Untitled";

const PICTURES_KEPT = 300;
const pictureUrls = new Map<string, Promise<string>>();

/** Returns an address for an `img`. Such a picture needs the seat's key, so it is fetched first. */
export function loadPicture(id: string): Promise<string> {
  const route = routeFor("picture", { id });
  let url = pictureUrls.get(route);
  if (!url) {
    url = fetchBlob(seatKey.peek(), route).then((blob) => URL.createObjectURL(blob));
    pictureUrls.set(route, url);
    url.catch(() => pictureUrls.delete(route));
  }
  for (const [oldest, stale] of [...pictureUrls].slice(0, -PICTURES_KEPT)) {
    pictureUrls.delete(oldest);
    stale.then((address) => URL.revokeObjectURL(address), String);
  }
  return url;
}
