/** Keeps the page's imports pointing one way. */

/** The folders of `src`, lowest first. Each may import only those before it, and `wire.ts`. */
const LAYERS = ["ui", "state", "games", "map", "features", "pages"];

const layerRules = LAYERS.map((layer, index) => ({
  name: `${layer}-imports-only-lower-layers`,
  severity: "error",
  from: { path: `^src/${layer}/` },
  to: { path: "^src/", pathNot: [`^src/(${LAYERS.slice(0, index + 1).join("|")})/`, "^src/wire"] },
}));

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: [
    ...layerRules,
    { name: "no-module-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "no-folder-cycles",
      severity: "error",
      scope: "folder",
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    includeOnly: "^src/",
    // Imports of types count too.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
