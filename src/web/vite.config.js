import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  // The content security policy allows no `data:` URL, so nothing may be inlined.
  build: { outDir: "../../dist/web", emptyOutDir: true, assetsInlineLimit: 0 },
  server: { proxy: { "/assistant": process.env.ASSENT_URL ?? "http://127.0.0.1:8080" } },
});
