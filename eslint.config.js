import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["**/*worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/integrations/**"], languageOptions: { globals: globals.node } },
];
