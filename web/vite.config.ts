import { defineConfig, type Plugin } from "vite";

/** The browser then refuses other hosts and inline scripts. Vite's own live reloading needs both. */
const policy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: {
        "http-equiv": "Content-Security-Policy",
        content: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'",
      },
    },
  ],
};

export default defineConfig({ base: "./", plugins: [policy] });
