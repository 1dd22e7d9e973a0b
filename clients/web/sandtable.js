// The protocol of sandtable, answered by WebAssembly in a browser or in Node.

/** @import { Methods } from "#protocol" */

/** A request that the protocol refused. */
export class SandtableError extends Error {
  name = "SandtableError";

  /** @param {{ code: number, message: string }} error */
  constructor({ code, message }) {
    super(message);
    /** Its JSON-RPC code. */
    this.code = code;
  }
}

/** A server of the three games, with its own open games and loaded models. */
export class Sandtable {
  #exports;

  /**
   * @private
   * @param {any} exports
   */
  constructor(exports) {
    /** @type {{ memory: WebAssembly.Memory, buffer(length: number): number, answer(): number }} */
    this.#exports = exports;
  }

  /**
   * Starts a server.
   * @param {BufferSource} [wasm] The bytes of `sandtable.wasm`, if it does not lie beside this file.
   */
  static async open(wasm) {
    const host = { now: () => performance.now() };
    const { instance } = await WebAssembly.instantiate(wasm ?? (await ownFile()), { host });
    return new Sandtable(instance.exports);
  }

  /**
   * The reply to one JSON-RPC message. That to a notification is empty.
   * @param {string} message
   */
  answer(message) {
    const { memory, buffer, answer } = this.#exports;
    const window = (/** @type {number} */ length) => {
      // The call may move the memory, so it comes first.
      const address = buffer(length) >>> 0;
      return new Uint8Array(memory.buffer, address, length);
    };
    const bytes = new TextEncoder().encode(message);
    window(bytes.length).set(bytes);
    return new TextDecoder().decode(window(answer()));
  }

  /**
   * Calls a method of the protocol, and throws a {@link SandtableError} if it is refused.
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Methods[M]["params"]} params
   * @returns {Methods[M]["result"]}
   */
  call(method, params) {
    const reply = JSON.parse(
      this.answer(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })),
    );
    if (reply.error) throw new SandtableError(reply.error);
    return reply.result;
  }

  /**
   * Loads a model from the bytes of its file. The result's `agent` is a name for `decide`.
   * @param {Uint8Array | ArrayBuffer} file
   */
  loadModel(file) {
    const letters = Array.from(new Uint8Array(file), (byte) => String.fromCharCode(byte));
    return this.call("load_model", { bytes: btoa(letters.join("")) });
  }
}

async function ownFile() {
  const address = new URL("sandtable.wasm", import.meta.url);
  // The name is put together so that a bundler for the browser does not look for it.
  if (address.protocol === "file:")
    return (await import(["node", "fs/promises"].join(":"))).readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot fetch ${address}: status ${response.status}`);
  return response.arrayBuffer();
}
