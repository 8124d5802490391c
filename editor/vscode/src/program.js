// Finds the `mapkit` program. A workspace's files and settings have no say in which one it is.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const THIS_MACHINE = { platform: process.platform, env: process.env, home: os.homedir() };

/**
 * The program's full path, or undefined if there is none.
 * `setting` is the user's `mapkit.path`, and `workspaces` are the paths of the open folders.
 */
function findProgram(setting, workspaces, machine = THIS_MACHINE) {
  // A workspace that holds the whole home folder is no project, and holds the user's own tools.
  const projects = workspaces.filter((folder) => !holds(folder, machine.home));
  const inProject = (file) => projects.some((folder) => holds(folder, file));
  return candidates(setting, machine).find(
    (file) => isProgram(file) && (setting || !inProject(file)),
  );
}

/** The paths at which the program may be, best first. None depends on the current folder. */
function candidates(setting, machine) {
  const { platform, env, home } = machine;
  const windows = platform === "win32";
  const { join, delimiter } = windows ? path.win32 : path.posix;
  const isFull = (file) => (windows ? /^([a-z]:[\\/]|\\\\)/i : /^\//).test(file);
  if (setting) {
    return [setting.replace(/^~(?=[\\/])/, () => home)].filter(isFull);
  }
  return [...(env.PATH ?? "").split(delimiter), ...installFolders(machine, join)]
    .filter((folder) => folder && isFull(folder))
    .map((folder) => join(folder, windows ? "mapkit.exe" : "mapkit"));
}

/** Where pipx, uv and `pip install --user` put programs, which is often not on PATH. */
function installFolders({ platform, env, home }, join) {
  const { PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME, APPDATA } = env;
  const folders = [PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME, join(home, ".local", "bin")];
  if (platform === "darwin") {
    const pythons = join(home, "Library", "Python");
    folders.push(...newestFirst(pythons).map((name) => join(pythons, name, "bin")));
  } else if (platform === "win32" && APPDATA) {
    const pythons = join(APPDATA, "Python");
    folders.push(...newestFirst(pythons).map((name) => join(pythons, name, "Scripts")));
  }
  return folders;
}

function newestFirst(folder) {
  try {
    return fs.readdirSync(folder).sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  } catch {
    return [];
  }
}

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Whether the path `file` passes through `folder`, as it is written or by a symbolic link. */
function holds(folder, file) {
  const real = (name) => (fs.existsSync(name) ? fs.realpathSync.native(name) : name);
  const parent = path.dirname(file);
  const way = path.relative(real(folder), real(file));
  const inside = way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
  return inside || (parent !== file && holds(folder, parent));
}

module.exports = { candidates, findProgram };
