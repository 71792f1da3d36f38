import js from "@eslint/js";
import globals from "globals";

const JOINABLE = "arena/web/modules.py joins only named imports, and exported declarations.";
const AS_TEXT = "Write text with dom.js, so that a name can never become markup.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      complexity: ["error", 14],
      eqeqeq: "error",
      "max-len": ["error", { code: 130, ignoreStrings: true, ignoreTemplateLiterals: true }],
      "max-lines": ["error", 350],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: AS_TEXT })),
      ],
      "no-restricted-syntax": [
        "error",
        ...[
          "ImportDefaultSpecifier", "ImportNamespaceSpecifier", "ImportExpression",
          "ExportDefaultDeclaration", "ExportAllDeclaration", "ExportSpecifier",
          "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
        ].map((selector) => ({ selector, message: JOINABLE })),
      ],
    },
  },
];
