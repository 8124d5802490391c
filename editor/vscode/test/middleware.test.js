const assert = require("node:assert/strict");
const Module = require("node:module");
const { mock, test } = require("node:test");

const vscode = { CompletionItemKind: { File: "file" }, workspace: { textDocuments: [] } };
const load = Module._load;
mock.method(Module, "_load", (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest)));
const { SAVE, middleware } = require("../src/middleware");

test("an action saves the settings, but neither the map nor the user's own changes", async () => {
  vscode.workspace.textDocuments = [{ uri: "typed.toml", isDirty: true }, { uri: "mapkit.toml" }];
  const next = () =>
    ["a.ber", "mapkit.toml", "typed.toml"].map((uri) => ({ edit: { entries: () => [[uri]] } }));
  const [fix, allow, typed] = await middleware.provideCodeActions({ uri: "a.ber" }, 0, 0, 0, next);
  assert.deepEqual([allow.command.command, allow.command.arguments], [SAVE, ["mapkit.toml"]]);
  assert.deepEqual([fix.command, typed.command], [undefined, undefined]);
});

test("completion goes on after a folder, and ends with a file", async () => {
  const next = () => [{ kind: "folder" }, { kind: "file" }];
  const [folder, file] = await middleware.provideCompletionItem({}, 0, 0, 0, next);
  assert.deepEqual([folder.command.command, file.command], ["editor.action.triggerSuggest", undefined]);
});
