/** A Vite plugin that makes the small fonts of `src/ui/fonts.css`, with only the characters listed there. */
import { mkdir, readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";

const FONTS = {
  "inter-basic.woff2": {
    source: "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
    variationAxes: { wght: { min: 400, max: 800 } },
  },
  "brand.woff2": { source: "@fontsource/bangers/files/bangers-latin-400-normal.woff2" },
};
const OPTIONS = { targetFormat: "woff2", keepFeatures: ["kern", "tnum"], noHinting: true };

const here = (path) => new URL(path, import.meta.url);

/** Returns every character in a style rule's Unicode ranges. */
function charactersIn(rule) {
  let characters = "";
  for (const [, first, last = first] of rule.matchAll(/U\+(\w+)(?:-(\w+))?/g))
    for (let code = parseInt(first, 16); code <= parseInt(last, 16); code++)
      characters += String.fromCodePoint(code);
  return characters;
}

export const trimFonts = () => ({
  name: "trim-fonts",
  async buildStart() {
    const rules = (await readFile(here("src/ui/fonts.css"), "utf-8")).split("@font-face");
    await mkdir(here("trimmed-fonts"), { recursive: true });
    for (const [name, { source, variationAxes }] of Object.entries(FONTS)) {
      const characters = charactersIn(rules.find((rule) => rule.includes(name)));
      const whole = await readFile(here(`node_modules/${source}`));
      const trimmed = await subsetFont(whole, characters, { ...OPTIONS, variationAxes });
      await writeFile(here(`trimmed-fonts/${name}`), trimmed);
    }
  },
});
