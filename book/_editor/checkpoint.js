// Puts Python back as it was when it started, so that no run affects a later one.
//
// Nearly all of Python's state is in the WebAssembly memory, which is copied once and written back.
// Each run gets empty folders to write in. If it changed anything else, Python must start afresh.

const SCRATCH_FOLDERS = ["/tmp", "/home/pyodide"];
/** WebAssembly's memory never shrinks, so only a fresh start gives it back to the device. */
const MOST_BYTES_KEPT = 400 * 2 ** 20;

export class Checkpoint {
  #pyodide;
  #memory;
  #outside;
  #pinned;

  constructor(pyodide) {
    this.#pyodide = pyodide;
    // An object that stands for one of JavaScript's must never be freed: no copy could undo that.
    this.#pinned = pyodide.runPython("import gc; gc.get_objects()");
    pyodide.runPython("gc.freeze()");
    // Nor may JavaScript come back later, to call or free an object that is no longer there.
    pyodide.runPython("import pyodide.webloop; pyodide.webloop.scheduleCallback = lambda *_: None");
    pyodide._module.finalizationRegistry = { register() {}, unregister() {} };
    this.#memory = pyodide._module.HEAPU8.slice();
    this.#mountScratchFolders();
    this.#outside = this.#stateOutsideMemory();
  }

  get canBeRestored() {
    return this.#pyodide._module.HEAPU8.length <= MOST_BYTES_KEPT && this.#stateOutsideMemory() === this.#outside;
  }

  restore() {
    this.#pyodide._module.HEAPU8.set(this.#memory);
    SCRATCH_FOLDERS.forEach((folder) => this.#pyodide.FS.unmount(folder));
    this.#mountScratchFolders();
  }

  #mountScratchFolders() {
    const { FS } = this.#pyodide;
    SCRATCH_FOLDERS.forEach((folder) => FS.mount(FS.filesystems.MEMFS, {}, folder));
    FS.chdir(SCRATCH_FOLDERS.at(-1));
  }

  /** The other files, the open ones, and the compiled modules. */
  #stateOutsideMemory() {
    const { FS, _module: module } = this.#pyodide;
    const describe = ({ name, mode, mtime, contents }) =>
      FS.isDir(mode) ? [name, mode, Object.values(contents).map(describe)] : [name, mode, FS.isFile(mode) && mtime];
    return JSON.stringify([
      describe(FS.root),
      FS.streams.filter(Boolean).map(({ fd, path }) => [fd, path]),
      Object.keys(module.LDSO.loadedLibsByName),
    ]);
  }
}
