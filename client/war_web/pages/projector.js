// For the back of the room: how to join, then every table at once. Choosing a table shows it large.

/** @import {Session} from "../session/session.js" */
/** @import {TableSummary, Welcome} from "../session/types.js" */
import { cardBack, cardFace } from "../table/cards.js";
import { h } from "../kit/dom.js";
import { invitation } from "./pages.js";

/** @type {(session: Session, welcome: Welcome) => Element} */
export function allTables(session, welcome) {
  const { tables } = session;
  if (!tables.length) return h("main.welcome", {}, h("h2", {}, "Join the game"), invitation(welcome));
  const columns = Math.ceil(Math.sqrt(tables.length));
  const style = `--columns: ${columns}; --rows: ${Math.ceil(tables.length / columns)}`;
  const tiles = tables.map((table) => tile(session, table));
  return h("main.overview", {}, invitation(welcome), h("div.tiles", { style }, tiles));
}

/** @type {(session: Session, table: TableSummary) => Element} */
function tile(session, table) {
  const players = table.players.map((name, at) => {
    const faces = (table.cards[at] ?? []).map((card, n) => cardFace(card, table.values[at][n]));
    return h(
      "span.player",
      {},
      h("span.cards", {}, faces.length ? faces : cardBack()),
      h("span.who", {}, h("bdi", {}, name), h("b", {}, table.piles[at] ?? "…")),
    );
  });
  const onclick = () => session.send({ type: "watch", table: table.name });
  return h(
    "button.tile",
    { onclick, "data-key": table.match, style: `--players: ${players.length}` },
    players,
  );
}
