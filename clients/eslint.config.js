import js from "@eslint/js";
import globals from "globals";

// Paths are from the repository's root, where `.ci/run` calls this.
export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { files: ["crates/**"], languageOptions: { globals: globals.browser } },
];
