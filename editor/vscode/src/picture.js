// The panel beside the text, which shows the server's picture of the level under the cursor.

const path = require("node:path");
const vscode = require("vscode");
const { page } = require("./page");

const CLOSED_BY_USER = "pictureClosed";
const DELAY_MS = 100;
const CLOSING_MS = 500;
/** The protocol's error for a request that typing has overtaken. */
const CONTENT_MODIFIED = -32801;

class Picture {
  #memory;
  #request;
  #panel;
  #editor;
  #timer;
  #drawing = false;
  #outdated = false;

  /** `memory` outlasts the window, and `request(document, line)` asks the server for a picture. */
  constructor(memory, request) {
    this.#memory = memory;
    this.#request = request;
  }

  /** Opens the panel, as the user asked. */
  show(editor) {
    this.#memory.update(CLOSED_BY_USER, false);
    this.#panel?.reveal(undefined, true);
    this.follow(editor);
  }

  /** Draws an editor's map. The panel opens by itself, unless the user last closed it. */
  follow(editor) {
    this.#editor = editor;
    if (!this.#panel && !this.#memory.get(CLOSED_BY_USER)) {
      this.#open();
    }
    this.redraw();
  }

  redraw() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), DELAY_MS);
  }

  #open() {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: false, localResourceRoots: [] };
    this.#panel = vscode.window.createWebviewPanel("mapkit.picture", "Map", place, options);
    this.#panel.onDidChangeViewState(() => this.redraw());
    this.#panel.onDidDispose(() => {
      this.#panel = undefined;
      this.#memory.update(CLOSED_BY_USER, true);
      setTimeout(() => this.#forgetIfAllWereClosed(), CLOSING_MS);
    });
  }

  /** "Close All Editors" also closes the panel, but is no wish to do without it. */
  #forgetIfAllWereClosed() {
    // The Output panel counts as an editor, but has no column.
    if (!vscode.window.visibleTextEditors.some(({ viewColumn }) => viewColumn)) {
      this.#memory.update(CLOSED_BY_USER, false);
    }
  }

  /** Only one request is under way at a time, so that typing in a large map queues no work. */
  async #draw() {
    this.#outdated = this.#drawing;
    if (this.#drawing || !this.#panel?.visible) {
      return;
    }
    this.#drawing = true;
    const content = await this.#content();
    this.#drawing = false;
    if (content && this.#panel) {
      this.#panel.webview.html = page(content);
    }
    if (this.#outdated) {
      this.#draw();
    }
  }

  /** What to show, or undefined to keep the old picture until the newer text has been checked. */
  async #content() {
    if (!this.#editor || this.#editor.document.isClosed) {
      return { title: "No map", verdict: "Open a map to see its picture." };
    }
    const { document, selection } = this.#editor;
    const title = path.basename(document.fileName);
    try {
      const picture = await this.#request(document, selection.active.line);
      return picture ?? { title, verdict: "There is no map to draw here." };
    } catch (error) {
      const overtaken = error.code === CONTENT_MODIFIED;
      return overtaken ? undefined : { title, verdict: `No picture: ${error.message}` };
    }
  }
}

module.exports = { Picture };
