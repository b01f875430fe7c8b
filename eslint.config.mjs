// The rules for all JavaScript and TypeScript in the project.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build/", "build-*/", "bindings/js/dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    languageOptions: { globals: globals.node },
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-len": ["error", { code: 100 }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web/report/*.js", "tests/js/page/*.mjs", "tests/js/report.test.mjs"],
    languageOptions: { globals: globals.browser },
  },
];
