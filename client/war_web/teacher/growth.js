// Facts known and quick, week by week. The first week is marked as the start, and one without play is a gap.

/** @import {WeekView} from "../session/types.js" */
import { h } from "../kit/dom.js";
import { joined, phrase } from "../kit/phrases.js";

const [WIDTH, HEIGHT, WIDEST_WEEK] = [120, 30, 12];

/** @param {WeekView[]} weeks */
function sentence(weeks) {
  const [first, last] = [weeks[0], weeks[weeks.length - 1]];
  const now = { known: last.known, quick: last.quick };
  if (first === last) return phrase("Facts known in this first week: {known}. Quick: {quick}.", now);
  return phrase(
    "Facts known: {known_then} at the start, {known} now. Quick: {quick_then} at the start, {quick} now.",
    { ...now, known_then: first.known, quick_then: first.quick },
  );
}

/** @param {WeekView[]} weeks */
export function growthBars(weeks) {
  if (!weeks.some(({ known }) => known)) return null;
  const slot = Math.min(WIDTH / (weeks[weeks.length - 1].number + 1), WIDEST_WEEK);
  const top = Math.max(1, ...weeks.map(({ known }) => known));
  /** @type {(kind: string, number: number, count: number) => Element} */
  const bar = (kind, number, count) => {
    const height = (HEIGHT * count) / top;
    return h(`rect.${kind}`, { x: slot * number, y: HEIGHT - height, width: 0.8 * slot, height });
  };
  return h(
    "svg.growth",
    { viewBox: `-2 0 ${WIDTH + 2} ${HEIGHT + 5}`, role: "img", "aria-label": sentence(weeks) },
    weeks.flatMap(({ number, known, quick }) => [bar("known", number, known), bar("quick", number, quick)]),
    h("path", { d: `M${0.4 * slot} ${HEIGHT + 1}l2 4h-4Z` }),
  );
}

/** @param {WeekView[]} weeks */
export function growth(weeks) {
  const start = phrase("▲ marks the start, the week of {day}.", { day: weeks[0].monday });
  const key = phrase("Each bar is a week: light is known, and dark is quick too.");
  return h(
    "div.class-growth",
    {},
    growthBars(weeks),
    h("p", {}, sentence(weeks), h("small", {}, joined([key, start]))),
  );
}
