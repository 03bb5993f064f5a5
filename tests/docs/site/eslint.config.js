// Paths are from the checkout's root.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["docs/theme/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    // Source text must never be parsed as markup.
    rules: { "no-restricted-properties": ["error", { property: "innerHTML" }] },
  },
  {
    files: ["tests/docs/site/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
