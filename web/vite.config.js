import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";
import { trimFonts } from "./trimFonts.js";

export default defineConfig({
  plugins: [
    trimFonts(),
    // Browsers accept Brotli only over HTTPS, so a local network needs gzip.
    compression({ include: /\.(js|css)$/, algorithms: ["gzip", "brotliCompress"] }),
  ],
  build: {
    outDir: "../server/hexfall/page",
    emptyOutDir: true,
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    license: { fileName: "assets/licences.txt" },
  },
});
