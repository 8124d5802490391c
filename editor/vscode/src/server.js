// Starts and stops `mapkit lsp`.

const { execFile } = require("node:child_process");
const path = require("node:path");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { middleware } = require("./middleware");
const { findProgram } = require("./program");

const LANGUAGE = "mapkit";
const HOW_TO_INSTALL =
  'In a checkout of mapkit, run "pipx install --force ." (the mapkit on PyPI is somebody else\'s).';

/** A running client of the server. If there can be none, the error tells the user what to do. */
async function startServer(output, onChecked) {
  const command = locate();
  // Python and Windows look for code in the current folder, so that is never the workspace.
  const options = { cwd: path.dirname(command) };
  try {
    await promisify(execFile)(command, ["lsp", "--help"], { ...options, timeout: 60_000 });
  } catch (error) {
    output.error(error.message);
    throw new Error(`${command} is broken, or is not mapkit 0.3.0 or later. ${HOW_TO_INSTALL}`);
  }
  // A project's own game may use any extension, so only the server can tell which files are maps.
  const client = new LanguageClient(
    "mapkit",
    { command, args: ["lsp", "--stdio"], options },
    {
      documentSelector: [{ scheme: "file" }],
      initializationOptions: { checked: true },
      middleware,
      outputChannel: output,
    },
  );
  client.registerFeature(onlyForMaps(client, ["formatting", "documentColor"]));
  client.onNotification("mapkit/checked", ({ uri }) => onChecked(vscode.Uri.parse(uri)));
  await client.start();
  return client;
}

function locate() {
  const setting = vscode.workspace.getConfiguration("mapkit").get("path");
  const workspaces = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const program = findProgram(setting, workspaces);
  if (program) {
    return program;
  }
  throw new Error(
    setting
      ? "The setting mapkit.path is not the full path of a program."
      : `The mapkit program was not found. ${HOW_TO_INSTALL}`,
  );
}

/** Narrows features to our language, or they would displace other files' formatters and swatches. */
function onlyForMaps(client, names) {
  const features = names.map((name) => client.getFeature(`textDocument/${name}`));
  return {
    initialize(capabilities) {
      for (const feature of features) {
        feature.clear();
        feature.initialize(capabilities, [{ scheme: "file", language: LANGUAGE }]);
      }
    },
    fillClientCapabilities() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}

module.exports = { LANGUAGE, startServer };
