// The side panel while orders are given on the map.

/** @import { MapOrders } from "./map-orders.js" */
/** @import { Camp, Order, Piece, Place } from "./types.js" */
import { orderName, pieceCard } from "./cards.js";
import { icon } from "./counters.js";
import { button, html } from "./dom.js";
import { waitOf } from "./hindrances.js";
import { money, placeName, short, troops } from "./words.js";

/** @param {MapOrders} orders */
export function mapPanel(orders) {
  const { selected, commanded, position, game } = orders;
  if (selected) return [pieceCard(selected), ...(commanded ? commands(orders, commanded) : [])];
  const camp = position.camps[game.side];
  const noun = camp ? "an army" : "a unit";
  const name = position.sides?.[game.side].name;
  const hint = orders.own.length
    ? `Click ${noun}, then a hex or an enemy. Orders stand until you change them.`
    : "None of your units is on the map yet. End the turn to wait for them.";
  return [
    html("h2", {}, `You command ${game.side}`, name && `: ${name}`),
    html("p", { class: "hint" }, hint),
    html(
      "ul",
      { class: "roster" },
      orders.own.map((piece) => rosterLine(orders, piece)),
      orders.draft.orders
        .filter((order) => "part" in order)
        .map((order) =>
          draftedLine(orders, order, position.land.pieces.get(order.unit)?.name ?? ""),
        ),
    ),
    ...(camp ? treasury(orders, camp) : []),
  ];
}

/** @param {MapOrders} orders @param {Piece} piece */
function rosterLine(orders, piece) {
  const march = orders.marchOf(piece);
  const line = html(
    "button",
    { type: "button", "data-key": `piece ${piece.id}`, click: () => orders.select(piece) },
    icon(piece.side, piece.symbol),
    html("span", {}, piece.name),
    html(
      "small",
      {},
      orders.draft.orders.includes(march) && "✓ ",
      orderName(march, orders.position.land),
    ),
  );
  const isDrafted = orders.draft.orders.includes(march);
  return html("li", {}, line, isDrafted && withdrawal(orders, march, `the order of ${piece.name}`));
}

/** @param {MapOrders} orders @param {Order} order @param {string} name */
const withdrawal = ({ draft }, order, name) =>
  button("×", () => draft.withdraw(order), {
    class: "withdraw",
    "aria-label": `Withdraw ${name}`,
    "data-key": JSON.stringify(order),
  });

/** What a second tap would order, and a button that does so too. @param {MapOrders} orders @param {Order} order */
function confirmation(orders, order) {
  const name = orderName(order, orders.position.land);
  const [text, label] = orders.fallsShort
    ? [`${name}: it cannot get there.`, "Go as near as it can"]
    : [`${name}? Tap it again, or`, "Confirm"];
  const confirm = button(label, () => orders.give(order), { class: "primary" });
  return html("div", { class: "buttons pending" }, html("span", {}, text), confirm);
}

/** @param {MapOrders} orders @param {Piece} piece */
function commands(orders, piece) {
  const [unit, options, { land }] = [piece.id, orders.options.get(piece.id), orders.position];
  /** @type {(label: string, places: Place[], orderAt: (at: Place) => Order) => Node | false} */
  const aimed = (label, places, orderAt) =>
    places.length > 0 &&
    button(`${label}…`, () => orders.aim(places.map((at) => ({ at, order: orderAt(at) }))));
  const { merge = [], detach = [] } = options && "merge" in options ? options : {};
  const detaching = (/** @type {"fast" | "ships"} */ part, /** @type {string} */ label) => {
    const places = detach.filter((each) => each.part === part).map(({ to }) => to);
    return aimed(label, places, (to) => ({ order: "detach", unit, part, to }));
  };
  const joining = (/** @type {number} */ into) => {
    /** @type {Order} */
    const order = { order: "merge", unit, into };
    return button(orderName(order, land), () => orders.give(order));
  };
  const targets = orders.targets.map(({ piece: target, weighed, odds }) => {
    const weights = weighed && `${short(weighed.attack)} to ${short(weighed.defense)}`;
    const line = html(
      "button",
      { type: "button", click: () => orders.give({ unit, order: "attack", target: target.id }) },
      icon(target.side, target.symbol),
      html("span", {}, target.name, weighed?.in_range && html("small", {}, " in range")),
      html("small", {}, weights, " ", html("b", {}, odds)),
    );
    return html("li", {}, line);
  });
  const exits = land.objectives.filter(({ exit }) => exit === piece.side).map(({ at }) => at);
  const prompt = orders.aims.length
    ? "Click one of the marked hexes."
    : "It can reach the dotted hexes in this turn.";
  return [
    orders.pending && confirmation(orders, orders.pending),
    html("p", {}, "Order: ", html("b", {}, orderName(orders.marchOf(piece), land))),
    html("p", { class: "hint" }, prompt),
    html(
      "div",
      { class: "buttons" },
      button("Defend", () => orders.give({ unit, order: "defend" }), { key: "D" }),
      aimed("Demolish", options?.demolish ?? [], (at) => ({ unit, order: "demolish", at })),
      aimed("Leave the map", exits, (to) => ({ unit, order: "move", to })),
      merge.map(joining),
      detaching("fast", "Detach the fastest"),
      detaching("ships", "Land"),
      button("Cancel", () => orders.select(undefined), { key: "Esc" }),
    ),
    targets.length > 0 && html("h2", {}, "Attack"),
    html("ul", { class: "roster" }, targets),
  ];
}

/** An order that the roster does not show, and the way to take it back. @param {MapOrders} orders @param {Order} order @param {string} subject */
function draftedLine(orders, order, subject) {
  const text = `${subject}: ${orderName(order, orders.position.land)}`;
  return html("li", {}, `✓ ${text}`, withdrawal(orders, order, text));
}

/** Money and recruits. @param {MapOrders} orders @param {Camp} camp */
function treasury(orders, camp) {
  const { draft, raisings } = orders;
  const raised = draft.orders.filter((order) => "recruit" in order);
  const drafted = raised.map((order) =>
    draftedLine(orders, order, troops(camp.recruits[order.recruit])),
  );
  const levies = camp.levies.map((levy) => {
    const state = waitOf(levy, orders.position) ?? `ready on day ${levy.ready}`;
    const text = `${troops(camp.recruits[levy.recruit])} at ${placeName(levy.at)}, ${state}`;
    return html("li", { class: "hint" }, text);
  });
  const offers = raisings.map(({ at, recruit, cost }) => {
    /** @type {Order} */
    const order = { order: "raise", at, recruit };
    const line = html(
      "button",
      { type: "button", "data-key": JSON.stringify(order), click: () => draft.give(order) },
      html("span", {}, `Raise ${troops(camp.recruits[recruit])}`),
      html("small", {}, `at ${placeName(at)}, ${money(cost)}`),
    );
    return html("li", {}, line);
  });
  return [
    html("h2", {}, `Treasury ${money(camp.treasury)}`, raised.length > 0 && ", before recruiting"),
    html("ul", { class: "roster" }, drafted, levies, offers),
  ];
}
