/** A page that was open while the server was upgraded would misread what it is now sent. */

/** A script or style sheet that changes gets a new name. */
const assetUrls = (page: Document) =>
  [...page.querySelectorAll("script[src], link[rel=stylesheet]")]
    .map((part) => part.getAttribute("src") ?? part.getAttribute("href"))
    .join();

const loadedAssets = assetUrls(document);

export async function reloadIfUpgraded(): Promise<void> {
  // If the server has gone again, this is asked again when it is back.
  const response = await fetch("/").catch(() => null);
  if (!response?.ok) return;
  const served = new DOMParser().parseFromString(await response.text(), "text/html");
  if (assetUrls(served) !== loadedAssets) location.reload();
}
