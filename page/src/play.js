// The page on which a person plays: starting, saving and loading games.

/** @import { Catalog } from "#protocol" */
/** @import { Call, Launch, Order, SaveFile, Saved, Side } from "./types.js" */
import { Dial } from "./dial.js";
import { helpDialog, newGameDialog } from "./dialogs.js";
import { button, fill, html, onKeys } from "./dom.js";
import { download, keep, kept, readFile } from "./files.js";
import { framesOf } from "./frames.js";
import { Game, freshSeed } from "./game.js";
import { Session } from "./session.js";
import { Viewer } from "./viewer.js";
import { watch } from "./watch.js";
import { capital } from "./words.js";

/**
 * Goes on with the game that the browser kept of this launch, or else starts it.
 * @param {Call} call
 * @param {Launch} [launch] With none, the person is asked what to play.
 */
export async function play(call, launch) {
  const { catalog = {} } = await call("hello", {});
  const page = new Page(call, catalog, String(launch?.id));
  const [earlier, model] = [kept("game", page.launchId), kept("model", page.launchId)];
  const { against, game } = launch ?? {};
  if (against && !against.agent) page.dial.welcome(against, game ?? "");
  if (model) await page.attempt(() => page.seatModel(model));
  if (earlier) await page.attempt(() => page.load(earlier));
  if (launch && !page.session) await page.attempt(() => page.start(launch));
  if (page.session) return;
  await page.attempt(() => page.start({ seed: freshSeed(), side: "blue", agentSeed: freshSeed() }));
  page.askForGame();
}

class Page {
  viewer = new Viewer();
  /** @type {Session | undefined} */
  session;

  /** @param {Call} call @param {Record<string, Catalog>} catalogs @param {string} launchId */
  constructor(call, catalogs, launchId) {
    this.call = call;
    this.catalogs = catalogs;
    this.launchId = launchId;
    this.dial = new Dial(catalogs, () => this.keep());
    const picker = html("input", {
      type: "file",
      hidden: true,
      accept: ".json,.toml,.safetensors",
    });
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
      const cause = error instanceof Error ? error.message : String(error);
      this.viewer.notify(html("span", {}, subject ? subject + cause : capital(cause)));
    }
  };

  keep = () => this.session && keep("game", this.launchId, this.session.file);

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
    await this.#sit(await Game.start(this.call, launch), launch.against?.agent ?? undefined, []);
  }

  /** @param {SaveFile} file */
  async load(file) {
    const game = await Game.load(this.call, file);
    const { against, orders = [] } = file.seat ?? {};
    try {
      if (game.isMyTurn) await game.legal(orders);
    } catch (error) {
      await game.close();
      throw error;
    }
    await this.#sit(game, typeof against === "string" ? against : undefined, orders);
  }

  /** @param {Game} game @param {string | undefined} against @param {Order[]} orders */
  async #sit(game, against, orders) {
    const session = new Session(this, game, await game.look(), await game.save());
    const [left, file] = [this.session, this.session?.file];
    this.session = session;
    this.viewer.notify();
    if (file?.submissions.length && !left?.game.status.outcome) {
      const back = button("Go back to it", () => this.attempt(() => this.load(file)));
      this.viewer.notify(html("span", {}, "You have left a game unfinished."), back);
    }
    await left?.close();
    this.dial.show(game.status.game, against);
    await session.open(orders);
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
    const model = { name: file.name, bytes: contents.model };
    const game = await this.seatModel(model);
    keep("model", this.launchId, model);
    this.viewer.notify(html("span", {}, `${file.name} is now your opponent in the ${game} game.`));
  }

  /** Gives the game that it plays. @param {{ name: string, bytes: string }} model */
  async seatModel({ name, bytes }) {
    const { agent, game } = await this.call("load_model", { bytes });
    this.dial.welcome({ label: name, agent }, game);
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
    const { replay } = await this.call("replay", {
      id: game.status.id,
      agents: this.#agents(game),
    });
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
    watch({ agents, frames, outcome: frames.at(-1)?.outcome }, () =>
      fill(document.body, this.viewer.root),
    );
  }
}
