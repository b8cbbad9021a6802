import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, papershelf: "readonly", lunr: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  { files: ["**/*.mjs", "tests/**"], languageOptions: { globals: globals.node } },
];
