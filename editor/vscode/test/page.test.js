const assert = require("node:assert/strict");
const { test } = require("node:test");
const { page } = require("../src/page");

test("a level's words stay text", () => {
  const html = page({ title: "<b>A & B", verdict: "unknown tile '<'", png: '"><b>' });
  assert.match(html, /<h1>&#60;b&#62;A &#38; B<\/h1><p>unknown tile &#39;&#60;&#39;<\/p>/);
  assert.match(html, /base64,&#34;&#62;&#60;b&#62;">/);
});

test("the page may load nothing but its own picture and style", () => {
  const html = page({ title: "", verdict: "" });
  assert.match(html, /content="default-src 'none'; img-src data:; style-src 'sha256-[^' ]+'"/);
  assert.doesNotMatch(html, /<img/);
});
