const assert = require("node:assert/strict");
const Module = require("node:module");
const { mock, test } = require("node:test");

// The module "vscode" exists only inside VS Code, so the tests supply the little that is used.
const vscode = { ViewColumn: {}, window: {} };
const load = Module._load;
mock.method(Module, "_load", (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest)));
const { Picture } = require("../src/picture");

const EDITOR = { document: { fileName: "a.ber" }, selection: { active: { line: 7 } }, viewColumn: 1 };

/** A picture that follows an editor, with the panels that it opened and the requests that it made. */
async function start(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [panels, requests, memory] = [[], [], new Map()];
  vscode.window.createWebviewPanel = () => {
    const panel = { visible: true, webview: {}, onDidChangeViewState() {} };
    panel.onDidDispose = (close) => Object.assign(panel, { close });
    panels.push(panel);
    return panel;
  };
  const picture = new Picture(
    { get: (key) => memory.get(key), update: (key, value) => memory.set(key, value) },
    (_, line) => new Promise((resolve, reject) => requests.push({ line, resolve, reject })),
  );
  const wait = () => {
    t.mock.timers.tick(1000);
    return new Promise(setImmediate);
  };
  picture.follow(EDITOR);
  await wait();
  return { picture, panels, requests, wait };
}

test("changes during a request cause one more request, after it", async (t) => {
  const { picture, panels, requests, wait } = await start(t);
  for (let change = 0; change < 3; change++) {
    picture.redraw();
    await wait();
  }
  assert.deepEqual(requests.map(({ line }) => line), [7]);
  for (const verdict of ["Old", "New"]) {
    requests.at(-1).resolve({ title: "", verdict });
    await wait();
  }
  assert.equal(requests.length, 2);
  assert.match(panels[0].webview.html, /New/);
});

test("a request that typing overtook keeps the picture, and any other failure is shown", async (t) => {
  const { picture, panels, requests, wait } = await start(t);
  picture.redraw();
  await wait();
  requests[0].reject({ code: -32801, message: "Content modified" });
  await wait();
  assert.equal(panels[0].webview.html, undefined);
  requests[1].reject(new Error("it broke"));
  await wait();
  assert.match(panels[0].webview.html, /No picture: it broke/);
});

test("a panel that the user closed stays closed until it is asked for", async (t) => {
  const { picture, panels, wait } = await start(t);
  vscode.window.visibleTextEditors = [EDITOR];
  panels[0].close();
  await wait();
  picture.follow(EDITOR);
  assert.equal(panels.length, 1);
  picture.show(EDITOR);
  assert.equal(panels.length, 2);
});

test("a panel that was closed with all the editors opens with the next map", async (t) => {
  const { picture, panels, wait } = await start(t);
  vscode.window.visibleTextEditors = [{ viewColumn: undefined }];
  panels[0].close();
  await wait();
  picture.follow(EDITOR);
  assert.equal(panels.length, 2);
});
