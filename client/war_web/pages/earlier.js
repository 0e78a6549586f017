// The latest matches, to play back.

/** @import {Session} from "../session/session.js" */
import { button, h } from "../kit/dom.js";
import { when } from "../kit/words.js";
import { page } from "./pages.js";
import { listed, phrase } from "../kit/phrases.js";

/** @type {(session: Session, back: () => void) => Element} */
export function earlierMatches(session, back) {
  const rows = session.pastMatches?.map(({ match, ended_at, title, players, piles }) =>
    h(
      "li",
      { "data-key": match },
      h(
        "span",
        {},
        listed(players.map((name, at) => `${name} (${piles[at]})`)),
        h("small", {}, `${title} · ${when(ended_at)}`),
      ),
      button(phrase("Play back"), () => session.send({ type: "replay", match })),
    ),
  );
  return page(
    phrase("Earlier matches"),
    button(phrase("Back"), back, "quiet"),
    rows?.length === 0 ? h("p", {}, phrase("No match has ended yet.")) : h("ul.list", {}, rows),
  );
}
