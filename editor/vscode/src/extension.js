// Connects VS Code's events and commands to the server and the picture.

const path = require("node:path");
const { commands, languages, window, workspace } = require("vscode");
const { SAVE } = require("./middleware");
const { Picture } = require("./picture");
const { LANGUAGE, startServer } = require("./server");

/** The documents that the server has checked as maps. */
const maps = new WeakSet();
let output;
let picture;
/** A promise of the running client, or of undefined if the server could not start. */
let client = Promise.resolve();
/** Why the server could not start, until the user has been told. */
let complaint;

function activate(context) {
  output = window.createOutputChannel("mapkit", { log: true });
  picture = new Picture(context.globalState, requestPicture);
  context.subscriptions.push(
    output,
    commands.registerCommand("mapkit.restart", () => restart({ asked: true })),
    commands.registerCommand("mapkit.showPicture", () => picture.show(window.activeTextEditor)),
    commands.registerCommand(SAVE, async (uri) => (await workspace.openTextDocument(uri)).save()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("mapkit.path")) {
        restart({ asked: true });
      }
    }),
    workspace.onDidCloseTextDocument(() => picture.redraw()),
    window.onDidChangeActiveTextEditor(followActiveEditor),
    window.onDidChangeTextEditorSelection(followActiveEditor),
  );
  restart({ asked: false });
}

async function deactivate() {
  await (await client)?.dispose();
}

async function restart({ asked }) {
  complaint = undefined;
  client = deactivate()
    .catch((error) => output.error(error.message))
    .then(() => startServer(output, onChecked))
    .catch((error) => {
      output.error(error.message);
      complaint = error.message;
    });
  await client;
  if (asked || window.visibleTextEditors.some(({ document }) => isSurelyOurs(document))) {
    complain();
  }
}

/** Any text file starts the extension, but only these are a reason to ask for mapkit. */
function isSurelyOurs(document) {
  return document.languageId === LANGUAGE || path.basename(document.fileName) === "mapkit.toml";
}

async function complain() {
  const message = complaint;
  complaint = undefined;
  const choice = message && (await window.showErrorMessage(message, "Try Again", "Set Its Path"));
  if (choice === "Try Again") {
    restart({ asked: true });
  } else if (choice === "Set Its Path") {
    commands.executeCommand("workbench.action.openSettings", "mapkit.path");
  }
}

function onChecked(uri) {
  const document = workspace.textDocuments.find((open) => `${open.uri}` === `${uri}`);
  if (document && !maps.has(document)) {
    maps.add(document);
    // A map in a plain text file gets our editor defaults. One in C or CSV keeps its language.
    if (document.languageId === "plaintext") {
      languages.setTextDocumentLanguage(document, LANGUAGE);
    }
  }
  followActiveEditor();
  picture.redraw();
}

function followActiveEditor() {
  const editor = window.activeTextEditor;
  if (editor && maps.has(editor.document)) {
    picture.follow(editor);
  } else if (editor && isSurelyOurs(editor.document)) {
    complain();
  }
}

async function requestPicture(document, line) {
  const running = await client;
  if (!running) {
    throw new Error('mapkit is not running. Run "mapkit: Restart" to see why.');
  }
  return running.sendRequest("mapkit/picture", { textDocument: { uri: `${document.uri}` }, line });
}

module.exports = { activate, deactivate };
