// The page as the command line makes it: a recorded game, or one against its server.

/** @import { Recording, Launch } from "./types.js" */
import { restore } from "./frames.js";
import { play } from "./play.js";
import { caller } from "./rpc.js";
import { watch } from "./watch.js";

/** @param {string} body */
async function post(body) {
  const response = await fetch("/", { method: "POST", body }).catch(() => {
    throw new Error(
      "The server has stopped. Save this game, and load it in a new `sandtable play`.",
    );
  });
  return response.text();
}

/** @type {{ recording?: Recording, launch?: Launch }} */
const { recording, launch } = JSON.parse(document.getElementById("data")?.textContent ?? "{}");
if (recording) {
  restore(recording.frames);
  watch(recording);
} else {
  await play(caller(post), launch);
}
