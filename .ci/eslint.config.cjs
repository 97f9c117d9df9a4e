const js = require("@eslint/js");

const globals = { process: "readonly", console: "readonly", URL: "readonly", __filename: "readonly" };
module.exports = [js.configs.recommended, { languageOptions: { globals } }];
