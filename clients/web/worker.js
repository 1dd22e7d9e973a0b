// Answers the page's messages on a thread of its own, so that an agent's thinking never stalls it.

import { Sandtable } from "./sandtable.js";

const server = Sandtable.open();

onmessage = async ({ data: message, ports: [port] }) => {
  try {
    port.postMessage((await server).answer(message));
  } catch (error) {
    port.postMessage(JSON.stringify({ error: { message: String(error) } }));
  }
};
