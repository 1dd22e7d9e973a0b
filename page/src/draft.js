// The orders that have been chosen and not yet sent, and the way back through them.

/** @import { Order } from "./types.js" */

/** Two orders with one subject cannot both stand. @param {Order} order */
function subjectOf(order) {
  if (!("order" in order)) return "force" in order ? `force ${order.force}` : "pursuit";
  if (order.order === "raise") return `town ${order.at}`;
  // An army that joins another goes where that one does.
  return `${order.order === "detach" ? "detachment" : "unit"} ${order.unit}`;
}

/** Whether it is a unit's standing order. @param {Order} order */
export const isMarch = (order) =>
  "order" in order && !["merge", "detach", "raise"].includes(order.order);

export class Draft {
  /** @type {Order[][]} */
  #past = [];

  /** @param {Order[]} orders @param {() => void} onChange */
  constructor(orders, onChange) {
    this.orders = orders;
    this.onChange = onChange;
  }

  get canUndo() {
    return this.#past.length > 0 || this.orders.length > 0;
  }

  /** @param {Order} order */
  give(order) {
    this.#replace([...this.orders.filter((other) => subjectOf(other) !== subjectOf(order)), order]);
  }

  /**
   * Adds the advised orders one by one, wherever the person has given none.
   * @param {Order[]} advice
   */
  follow(advice) {
    const taken = new Set(this.orders.map(subjectOf));
    // Recruits, mergers and detachments draw on the same money and commanders.
    const isCommitted = this.orders.some((order) => "order" in order && !isMarch(order));
    for (const order of advice) {
      if (taken.has(subjectOf(order)) || (isCommitted && !isMarch(order))) continue;
      this.#past.push(this.orders);
      this.orders = [...this.orders, order];
    }
    this.onChange();
  }

  /** @param {Order} order */
  withdraw(order) {
    this.#replace(this.orders.filter((other) => other !== order));
  }

  /** @param {Order[]} orders */
  #replace(orders) {
    this.#past.push(this.orders);
    this.orders = orders;
    this.onChange();
  }

  /** Orders that came with a saved game have no past, and go one by one. */
  undo() {
    this.orders = this.#past.pop() ?? this.orders.slice(0, -1);
    this.onChange();
  }
}
