// The page on which a person plays: starting, saving and loading games.

/** @import { Catalog } from "#protocol" */
/** @import { Call, Launch, Order, SaveFile, Saved, Side } from "./types.js" */
import { plainly } from "./complaints.js";
import { Dial } from "./dial.js";
import { modelDialog, newGameDialog } from "./dialogs.js";
import { button, fill, html, onKeys } from "./dom.js";
import { download, keep, kept, leftInTab, readFile } from "./files.js";
import { framesOf } from "./frames.js";
import { Game, freshSeed } from "./game.js";
import { helpDialog } from "./help.js";
import { Review } from "./review.js";
import { Session } from "./session.js";
import { Viewer } from "./viewer.js";
import { watch } from "./watch.js";
import { capital } from "./words.js";

/** @typedef {{ name: string, bytes: string }} Model A model's file, in base64. */

/**
 * Goes on with the game that the browser kept of this launch, or else starts it.
 * @param {Call} call
 * @param {Launch} [launch] With none, the person is asked what to play.
 */
export async function play(call, launch) {
  const { catalog = {} } = await call("hello", {});
  const page = new Page(call, catalog, launch);
  const [left, leftModel] = [leftInTab("game", page.launchId), leftInTab("model", page.launchId)];
  const [earlier, model] = [kept("game", page.launchId), kept("model", page.launchId)];
  const { against, game } = launch ?? {};
  if (against && !against.agent) page.dial.welcome(against, game ?? "");
  if (model) await page.attempt(() => page.seatModel(model));
  if (earlier) await page.attempt(() => page.load(earlier));
  if (launch && !page.session) await page.attempt(() => page.start(launch));
  if (left?.submissions.length && page.session && !earlier) page.offerWayBack(left, leftModel);
  if (page.session) return;
  await page.attempt(() => page.start({ seed: freshSeed(), side: "blue", agentSeed: freshSeed() }));
  page.askForGame();
}

class Page {
  viewer = new Viewer();
  /** @type {Session | undefined} */
  session;
  /** The last one that was loaded. @type {Model | undefined} */
  #model;
  /** Asks for the model that a saved game was played against. @type {HTMLDialogElement | undefined} */
  #request;
  #picker = html("input", { type: "file", hidden: true, accept: ".json,.toml,.safetensors" });

  /** @param {Call} call @param {Record<string, Catalog>} catalogs @param {Launch} [launch] */
  constructor(call, catalogs, launch) {
    this.call = call;
    this.catalogs = catalogs;
    this.launchId = String(launch?.id);
    this.numbers = launch?.numbers;
    this.dial = new Dial(catalogs, () => this.keep());
    const picker = this.#picker;
    picker.addEventListener("change", () => {
      const [file] = picker.files ?? [];
      if (file) this.attempt(() => this.#open(file), `${file.name}: `);
      picker.value = "";
    });
    fill(
      this.viewer.menu,
      button("New game", () => this.askForGame()),
      button("Save", () => this.#save()),
      button("Load", () => picker.click()),
      button("Help", helpDialog),
      picker,
    );
    fill(this.viewer.settings, this.dial.root);
    onKeys(this.viewer.root, (key) =>
      key === "?" ? (helpDialog(), true) : Boolean(this.session?.press(key)),
    );
    fill(document.body, this.viewer.root);
  }

  attempt = async (/** @type {() => Promise<unknown>} */ work, subject = "") => {
    try {
      await work();
    } catch (error) {
      const cause = plainly(error);
      this.viewer.notify(html("span", {}, subject ? subject + cause : capital(cause)));
    }
  };

  keep = () => {
    if (!this.session) return;
    // The server may have been restarted, and a reload would then ask for the new launch's game.
    const launchId = this.numbers && String(Math.floor(this.session.game.status.id / this.numbers));
    if (launchId && launchId !== this.launchId) {
      this.launchId = launchId;
      if (this.#model) keep("model", launchId, this.#model);
    }
    keep("game", this.launchId, this.session.file);
  };

  /** @param {SaveFile} file @param {Model} [model] One that the server has not been given. */
  offerWayBack(file, model) {
    const goBack = async () => {
      if (model && model.name === file.seat?.model) await this.seatModel(model);
      await this.load(file);
    };
    const back = button("Go back to it", () => this.attempt(goBack));
    this.viewer.notify(html("span", {}, "You have left a game unfinished."), back);
  }

  sequels = () => [
    button("Review the game", () => this.attempt(() => this.#review())),
    button("Save the replay", () => this.attempt(() => this.#saveReplay())),
    button("Play again", () => this.askForGame(), { class: "primary" }),
  ];

  askForGame() {
    if (!this.session) return;
    const { saved, game } = this.session;
    const present = { game: saved.game, side: game.side, text: saved.scenario };
    newGameDialog(this.catalogs, present, (launch) => this.attempt(() => this.start(launch)));
  }

  /** @param {Launch} launch */
  async start(launch) {
    await this.#sit(await Game.start(this.call, launch), {
      against: launch.against?.agent ?? undefined,
    });
  }

  /** @param {SaveFile} file */
  async load(file) {
    const game = await Game.load(this.call, file);
    const { against, model, orders = [] } = file.seat ?? {};
    try {
      if (game.isMyTurn) await game.legal(orders);
    } catch (error) {
      await game.close();
      throw error;
    }
    const text = (/** @type {unknown} */ name) => (typeof name === "string" ? name : undefined);
    await this.#sit(game, { against: text(against), model: text(model), orders });
  }

  /** @param {Game} game @param {{ against?: string, model?: string, orders?: Order[] }} seat */
  async #sit(game, { against, model, orders = [] }) {
    const session = new Session(this, game, await game.look(), await game.save());
    const [left, file] = [this.session, this.session?.file];
    this.session = session;
    this.viewer.notify();
    if (file?.submissions.length && !left?.game.status.outcome) this.offerWayBack(file);
    await left?.close();
    this.dial.show(game.status.game, against);
    if (model && !this.dial.seatGuest(model) && !game.status.outcome)
      await this.#askForModel(model);
    await session.open(orders);
  }

  /** Waits until a model is loaded, or the person does without. @param {string} name */
  async #askForModel(name) {
    const request = modelDialog(name, this.dial.opponent.label, () => this.#picker.click());
    this.#request = request;
    await new Promise((resolve) => request.addEventListener("close", resolve));
  }

  /** @param {File} file */
  async #open(file) {
    const contents = await readFile(file);
    if ("game" in contents) return this.load(contents.game);
    if ("replay" in contents) return this.#watch(contents.replay, contents.agents);
    if ("scenario" in contents) {
      const side = this.session?.game.side ?? "blue";
      return this.start({
        text: contents.scenario,
        seed: freshSeed(),
        side,
        agentSeed: freshSeed(),
      });
    }
    const game = await this.seatModel({ name: file.name, bytes: contents.model });
    if (game === this.session?.game.status.game) this.#request?.close();
    this.viewer.notify(html("span", {}, `${file.name} is now your opponent in the ${game} game.`));
  }

  /** Gives the game that it plays. @param {Model} model */
  async seatModel({ name, bytes }) {
    const { agent, game } = await this.call("load_model", { bytes });
    this.#model = { name, bytes };
    keep("model", this.launchId, this.#model);
    this.dial.welcome({ label: name, agent, bytes }, game);
    return game;
  }

  #save() {
    if (!this.session) return;
    const { file, seen } = this.session;
    download(file, seen.display.title, `turn-${file.turn}`);
  }

  async #saveReplay() {
    if (!this.session) return;
    const { game, seen, saved } = this.session;
    const replay = await game.replay(this.#agents(game));
    download(replay, seen.display.title, `replay-${saved.seed % 1e6}`);
  }

  /** What the players of a game are called. @param {Game} game */
  #agents({ side }) {
    const { label } = this.dial.opponent;
    return { blue: label, red: label, [side]: "you" };
  }

  async #review() {
    if (this.session) await this.#watch(this.session.saved, this.#agents(this.session.game));
  }

  /** @param {Saved} saved @param {Record<Side, string>} agents */
  async #watch(saved, agents) {
    const frames = await framesOf(this.call, saved);
    const side = agents.red === "you" ? "red" : "blue";
    const leave = () => fill(document.body, this.viewer.root);
    const recording = { agents, frames, outcome: frames.at(-1)?.outcome };
    watch(recording, leave, (goTo) => new Review(this.call, recording, side, goTo));
  }
}
