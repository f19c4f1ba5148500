import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { ignores: ["playground/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["playground/**"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["src/*.ts"] })),
  {
    files: ["src/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
];
