// The page as the command line makes it: a recorded game, a study of a scenario, or a game against its server.

/** @import { Launch, Recording, Study } from "./types.js" */
import { showBalance } from "./balance.js";
import { restore } from "./frames.js";
import { play } from "./play.js";
import { caller } from "./rpc.js";
import { watch } from "./watch.js";

/** @param {string} body */
async function post(body) {
  const response = await fetch("/", { method: "POST", body }).catch(() => {
    throw new Error(
      "The server has stopped. Start it again with the same `--port`, or save this game and load it in a new `sandtable play`.",
    );
  });
  return response.text();
}

/** @type {{ recording?: Recording, balance?: Study, launch?: Launch }} */
const { recording, balance, launch } = JSON.parse(
  document.getElementById("data")?.textContent ?? "{}",
);
if (recording) {
  restore(recording.frames);
  watch(recording);
} else if (balance) {
  showBalance(balance);
} else {
  await play(caller(post), launch);
}
