import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../server/hexfall/page",
    emptyOutDir: true,
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    license: { fileName: "assets/licences.txt" },
  },
});
