// Runs on every page of the site.

import "./page.css";

import { equip } from "./exercise.js";
import { markSidebar, showLessons } from "./progress.js";
import { keepOwnCopies } from "./store.js";
import { addTransferButtons } from "./transfer.js";

const all = (selector) => document.querySelectorAll(selector);

// A worker cannot start from a file on disk. There, the stubs stay, with a note on what to do.
if (location.protocol !== "file:") {
  keepOwnCopies();
  all(".exercise[data-exercise]").forEach(equip);
  all(".my-work").forEach(addTransferButtons);
  all(".my-work.with-progress").forEach(showLessons);
  markSidebar();
}
