// Giving orders in a battle: a strategy for each force, or at the end whether to pursue.

/** @import { BattleLegal, DecideResult, ForceOptions, StrategyOption } from "#protocol" */
/** @import { Draft } from "./draft.js" */
/** @import { Battle, Order, Orders } from "./types.js" */
/** @import { Viewer } from "./viewer.js" */
import { button, fill, html } from "./dom.js";
import { ledger, total } from "./ledger.js";
import { capital, percent, signed, strategyName } from "./words.js";

const POSTURES = { attack: "Attack", defense: "Defend", retreat: "Withdraw" };
const PURSUITS = {
  pursue: "The enemy takes more casualties, and loses supplies.",
  hold: "More of your own casualties recover.",
};

/** @param {StrategyOption} option */
const isDesperate = ({ strategy }) => strategy.endsWith("+desperate");

/** @implements {Orders} */
export class BattleOrders {
  /** @type {DecideResult | undefined} */
  #advice;
  #showsDesperate = false;
  /** The draft as it was last drawn. @type {Order[] | undefined} */
  #shown;

  /** @param {Viewer} viewer @param {Battle} battle @param {BattleLegal} legal @param {Draft} draft */
  constructor(viewer, battle, legal, draft) {
    this.viewer = viewer;
    this.battle = battle;
    this.legal = legal;
    this.draft = draft;
    this.action = legal.forces.length ? "Fight" : "End battle";
    /** The force that is being given its strategy. @type {ForceOptions | undefined} */
    this.current = legal.forces[0];
    this.refresh();
  }

  isComplete() {
    return this.draft.orders.length >= Math.max(this.legal.forces.length, 1);
  }

  refresh() {
    const { forces } = this.legal;
    // Once a force has picked, or has had its pick undone, the first without a pick is next.
    if (this.#shown !== this.draft.orders) {
      this.current = forces.find((each) => !this.#pickOf(each)) ?? this.current;
      this.#showsDesperate &&= forces.length === 1;
    }
    this.#shown = this.draft.orders;
    fill(
      this.viewer.field.choices,
      this.current ? this.#strategies(this.current) : this.#pursuits(),
    );
    this.#itemize();
  }

  /** @param {DecideResult | undefined} advice */
  advise(advice) {
    this.#advice = advice;
    this.refresh();
  }

  /** @param {string} key */
  press(key) {
    const cards = [...this.viewer.field.choices.querySelectorAll("button.strategy")];
    const now = cards.findIndex((card) => card === document.activeElement);
    const step = { arrowright: 1, arrowdown: 1, arrowleft: -1, arrowup: -1 }[key];
    const card = step && cards.at(now < 0 ? 0 : (now + step) % cards.length);
    if (card instanceof HTMLElement) card.focus();
    return Boolean(step);
  }

  close() {
    fill(this.viewer.field.choices);
    fill(this.viewer.panel);
  }

  /** @param {ForceOptions} options @param {Order[]} orders */
  #pickOf({ force }, orders = this.draft.orders) {
    return orders.filter((order) => "force" in order).find((order) => order.force === force)
      ?.strategy;
  }

  /** @param {ForceOptions} options */
  #strategies(options) {
    const tabs = this.legal.forces.map((each) => {
      const [name, pick] = [this.battle.force[each.force].name, this.#pickOf(each)];
      const turnTo = () => {
        this.current = each;
        this.refresh();
      };
      const label = `${name}: ${pick ? strategyName(pick) : "to choose"}`;
      return button(label, turnTo, {
        "aria-pressed": each === options,
        "data-key": `force ${each.force}`,
      });
    });
    const toggle = () => {
      this.#showsDesperate = !this.#showsDesperate;
      this.refresh();
    };
    const shown = options.strategies.filter((option) => {
      const isNamed = [this.draft.orders, this.#advice?.orders ?? []].some(
        (orders) => this.#pickOf(options, orders) === option.strategy,
      );
      return isNamed || isDesperate(option) === this.#showsDesperate;
    });
    const groups = Object.entries(POSTURES).map(([posture, title]) => {
      const cards = shown
        .filter((option) => option.posture === posture)
        .map((option) => this.#card(options, option));
      return (
        cards.length > 0 &&
        html("section", { "aria-label": title }, html("h3", {}, title), html("div", {}, cards))
      );
    });
    const desperate =
      options.strategies.some(isDesperate) &&
      button("Desperate: more skill, more casualties", toggle, {
        "aria-pressed": this.#showsDesperate,
      });
    return [html("div", { class: "buttons" }, tabs.length > 1 ? tabs : [], desperate), ...groups];
  }

  /** @param {ForceOptions} options @param {StrategyOption} option */
  #card(options, option) {
    const { strategy, about, slow, modifiers } = option;
    const subject = this.battle.force[options.force].name;
    const chance =
      this.#advice?.decisions?.find((each) => each.subject === subject)?.probabilities?.[
        strategy
      ] ?? 0;
    const isAdvised = this.#pickOf(options, this.#advice?.orders ?? []) === strategy;
    // The second half of a double click would pick for the next force.
    const choose = (/** @type {MouseEvent} */ { detail }) => {
      if (detail < 2) this.draft.give({ force: options.force, strategy });
    };
    const itemize = () => this.#itemize(option);
    return html(
      "button",
      {
        type: "button",
        class: "strategy",
        "data-key": strategy,
        "aria-pressed": this.#pickOf(options) === strategy,
        click: choose,
        focus: itemize,
        pointerenter: itemize,
        pointerleave: () => this.#itemize(),
      },
      html("b", {}, strategyName(strategy)),
      html("span", { class: "modifier" }, signed(total(modifiers[0] ?? []))),
      html("small", {}, about, slow && " The enemy sees it coming, and may pick again."),
      (isAdvised || chance >= 0.02) &&
        html(
          "em",
          {},
          isAdvised ? "★ Advised" : "Also good",
          chance > 0 && `, ${percent(100 * chance)}`,
        ),
    );
  }

  #pursuits() {
    const cards = this.legal.pursuit.map((pursuit) => {
      const isIn = (/** @type {Order[]} */ orders) =>
        orders.some((order) => "pursuit" in order && order.pursuit === pursuit);
      const choose = () => this.draft.give({ pursuit });
      return html(
        "button",
        {
          type: "button",
          class: "strategy",
          "data-key": pursuit,
          "aria-pressed": isIn(this.draft.orders),
          click: choose,
        },
        html("b", {}, capital(pursuit)),
        html("small", {}, PURSUITS[pursuit], " It takes a Leadership roll to be obeyed."),
        isIn(this.#advice?.orders ?? []) && html("em", {}, "★ Advised"),
      );
    });
    return html("section", {}, html("h3", {}, "The field is yours"), html("div", {}, cards));
  }

  /** Shows the current force's modifiers, with those of its pick or of another strategy. @param {StrategyOption} [other] */
  #itemize(other) {
    const { current, battle } = this;
    const option =
      other ?? current?.strategies.find(({ strategy }) => strategy === this.#pickOf(current));
    const ledgers = current?.contests.map(({ enemy, modifiers, enemy_modifiers }, nth) =>
      ledger([
        {
          ...battle.force[current.force],
          modifiers: [...modifiers, ...(option?.modifiers[nth] ?? [])],
        },
        { ...battle.force[enemy], modifiers: enemy_modifiers },
      ]),
    );
    const hint =
      "Each rolls three dice, and the greater skill less roll wins. The enemy's strategy is still to add.";
    fill(
      this.viewer.panel,
      ledgers && [
        html("h2", {}, `This round${option ? `: ${strategyName(option.strategy)}` : ""}`),
        option && html("p", { class: "about" }, option.about),
        ...ledgers,
        html("p", { class: "hint" }, hint),
      ],
    );
  }
}
