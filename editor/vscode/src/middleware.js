// Adapts the server's answers where VS Code needs more than the protocol can say.

const vscode = require("vscode");

const SAVE = "mapkit.saveSettings";
const SUGGEST = { title: "Go on completing", command: "editor.action.triggerSuggest" };

const middleware = {
  /** "Allow" edits mapkit.toml out of sight, so it saves that file unless the user is changing it. */
  async provideCodeActions(document, range, context, token, next) {
    const actions = await next(document, range, context, token);
    const isBeingChanged = (uri) =>
      vscode.workspace.textDocuments.some((open) => open.isDirty && `${open.uri}` === `${uri}`);
    for (const action of actions ?? []) {
      const [uri] = action.edit?.entries()[0] ?? [];
      if (uri && `${uri}` !== `${document.uri}` && !isBeingChanged(uri)) {
        action.command = { title: "Save the settings", command: SAVE, arguments: [uri] };
      }
    }
    return actions;
  },

  /** An identifier or a folder is only the start of a line, so the next choices follow at once. */
  async provideCompletionItem(document, position, context, token, next) {
    const items = await next(document, position, context, token);
    for (const item of items ?? []) {
      if (item.kind !== vscode.CompletionItemKind.File) {
        item.command = SUGGEST;
      }
    }
    return items;
  },
};

module.exports = { SAVE, middleware };
