/** Reloads the page after a server upgrade, since an old page would misread the new messages. */

/** Returns a page's script and style sheet addresses, which change whenever their contents do. */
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
