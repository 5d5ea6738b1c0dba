import js from "@eslint/js";

// The type checker knows the browser's and Node's names, and reports unknown ones.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
