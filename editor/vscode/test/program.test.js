const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, describe, test } = require("node:test");
const { candidates, findProgram } = require("../src/program");

describe("on a real disk", { skip: process.platform === "win32" && "uses POSIX paths" }, () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "mapkit-"));
  after(() => fs.rmSync(root, { recursive: true }));

  /** A new home folder with a program in each of `folders`, and a search in it. */
  function machine(...folders) {
    const home = fs.mkdtempSync(path.join(root, "home-"));
    for (const folder of folders) {
      fs.mkdirSync(`${home}/${folder}`, { recursive: true });
      fs.writeFileSync(`${home}/${folder}/mapkit`, "", { mode: 0o755 });
    }
    const find = ({ setting = "", open = `${home}/game`, platform = "linux", ...env } = {}) =>
      findProgram(setting, [open], { platform, env, home })?.slice(home.length + 1);
    return { home, find };
  }

  test("PATH comes first, then the installers' folders", () => {
    const { home, find } = machine("bin", "pipx", "uv", ".local/bin");
    assert.equal(find({ PATH: `${home}/none:${home}/bin` }), "bin/mapkit");
    assert.equal(find({ PIPX_BIN_DIR: `${home}/pipx` }), "pipx/mapkit");
    assert.equal(find({ UV_TOOL_BIN_DIR: `${home}/uv` }), "uv/mapkit");
    assert.equal(find(), ".local/bin/mapkit");
  });

  test("macOS's newest Python is preferred", () => {
    const { find } = machine("Library/Python/3.9/bin", "Library/Python/3.12/bin");
    assert.equal(find({ platform: "darwin" }), "Library/Python/3.12/bin/mapkit");
  });

  test("a folder, or a file that cannot run, is no program", () => {
    const { home, find } = machine("a", "b/mapkit");
    fs.chmodSync(`${home}/a/mapkit`, 0o644);
    assert.equal(find({ PATH: `${home}/a:${home}/b` }), undefined);
  });

  test("the setting wins, and nothing stands in for a wrong one", () => {
    const { find } = machine("game/.venv/bin", ".local/bin");
    assert.equal(find({ setting: "~/game/.venv/bin/mapkit" }), "game/.venv/bin/mapkit");
    assert.equal(find({ setting: "~/missing" }), undefined);
  });

  test("the workspace's venv is passed over, even when it is on PATH", () => {
    const { home, find } = machine("game/.venv/bin", "game2");
    assert.equal(find({ PATH: `${home}/game/.venv/bin:${home}/game2` }), "game2/mapkit");
  });

  test("a symbolic link into or out of the workspace is passed over", () => {
    const { home, find } = machine("game/bin", "other");
    fs.symlinkSync(`${home}/game`, `${home}/alias`);
    fs.symlinkSync(`${home}/game/bin/mapkit`, `${home}/mapkit`);
    fs.symlinkSync(`${home}/other/mapkit`, `${home}/game/mapkit`);
    fs.symlinkSync(`${home}/other`, `${home}/game/tools`);
    assert.equal(find({ PATH: `${home}/alias/bin:${home}:${home}/game` }), undefined);
    assert.equal(find({ PATH: `${home}/game/tools` }), undefined);
    assert.equal(find({ PATH: `${home}/game/bin`, open: `${home}/alias` }), undefined);
  });

  test("the home folder may be the workspace", () => {
    const { home, find } = machine(".local/bin");
    assert.equal(find({ open: home }), ".local/bin/mapkit");
  });
});

test("a relative path is never tried", () => {
  const linux = { platform: "linux", home: "/h", env: { PATH: ".::bin:/b", PIPX_BIN_DIR: "x" } };
  assert.deepEqual(candidates("", linux), ["/b/mapkit", "/h/.local/bin/mapkit"]);
  assert.deepEqual(candidates("mapkit", linux), []);
  assert.deepEqual(candidates(".venv/bin/mapkit", linux), []);
});

test("Windows is given only full paths, so it never searches the current folder", () => {
  const windows = { platform: "win32", home: "C:\\u", env: { PATH: ".;;bin;\\bin;C:bin;D:\\bin" } };
  assert.deepEqual(candidates("", windows), ["D:\\bin\\mapkit.exe", "C:\\u\\.local\\bin\\mapkit.exe"]);
  assert.deepEqual(candidates("mapkit.exe", windows), []);
  assert.deepEqual(candidates("~\\mapkit.exe", windows), ["C:\\u\\mapkit.exe"]);
});
