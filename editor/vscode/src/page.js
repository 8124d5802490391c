// The HTML of the picture's panel. It has no script, and may load nothing.

const { createHash } = require("node:crypto");

const STYLE = `
  body { display: flex; flex-direction: column; box-sizing: border-box; height: 100vh; padding: 12px 16px; }
  h1 { margin: 0; font-size: 1.2em; }
  p { margin: 4px 0 12px; color: var(--vscode-descriptionForeground); }
  img { flex: 1; min-height: 0; width: 100%; max-width: none; object-fit: scale-down; object-position: top left; }
`;
const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");
const POLICY = `default-src 'none'; img-src data:; style-src 'sha256-${STYLE_HASH}'`;

const escape = (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A page with a title, a line of text under it, and the base64 `png` if there is one. */
function page({ title, verdict, png }) {
  const image = png ? `<img alt="The map" src="data:image/png;base64,${escape(png)}">` : "";
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>${STYLE}</style>
</head>
<body><h1>${escape(title)}</h1><p>${escape(verdict)}</p>${image}</body>
</html>`;
}

module.exports = { page };
