// The protocol's methods, over anything that answers a message.

/** @import { Call } from "./types.js" */

/**
 * @param {(message: string) => Promise<string>} answer
 * @returns {Call}
 */
export const caller = (answer) => async (method, params) => {
  const reply = JSON.parse(await answer(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })));
  if (reply.error) throw new Error(reply.error.message);
  return reply.result;
};
