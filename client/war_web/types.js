// The server's messages, as docs/protocol.md describes them. Only the type checker reads this file.

/**
 * @typedef {{type: "turn", step: number, phase: string, waiting: number[], head_starts?: number[]}} Turn
 * @typedef {{type: "ready", seat: number}} Ready
 * @typedef {{type: "reveal", round: number, cards: string[][], values: number[][], piles: number[],
 *   pot: number, down?: number}} Reveal
 * @typedef {{type: "war", seats: number[], scores: string[]}} War
 * @typedef {{type: "out", seat: number, why: string, piles: number[], pot: number}} Out
 * @typedef {{type: "taken", by: number | null, pot: number, piles: number[], scores: string[],
 *   solution?: string}} Taken
 * @typedef {{type: "result", winners: number[], ended: string, rounds: number, piles: number[],
 *   left?: number[]}} Result
 * @typedef {{type: "seat", seat: number, presence: string, ask: string, wants_stop: boolean}} SeatChanged
 * @typedef {{type: "clock", left: number | null, running: boolean, paused?: boolean}} Clock
 *
 * @typedef {{name: string, kind: string, presence: string, ask: string, wants_stop: boolean,
 *   out: boolean}} Seat
 * @typedef {{game: string, sign: string, pips_add_up: boolean, awaited: string[], gone: string[],
 *   match: number, name: string, title: string, explanation: string[], hand_size: number,
 *   prepared: boolean, size: number, seats: Seat[], turn: Turn, clock: Clock, piles: number[], pot: number,
 *   reveal: Reveal | null, outcome: War | Taken | null, result: Result | null}} View
 *
 * @typedef {Record<string, unknown>} Options
 * @typedef {{type: "welcome", address: string, url: string, classroom: boolean, prepared: boolean,
 *   seated: boolean, seats?: number, games: {name: string, title: string, race: boolean, top_rank: number}[],
 *   presets: {title: string, length: string, options: Options}[]}} Welcome
 * @typedef {{match: number, name: string, title: string, phase: string, size: number, players: string[],
 *   piles: number[], cards: string[][], values: number[][]}} Summary
 * @typedef {{type: "lobby", tables: Summary[]}} Lobby
 * @typedef {{type: "snapshot", view: View, yours: number[], arrived: boolean}} Snapshot
 * @typedef {{text: string, seat: number | null, total?: string}} Choice
 * @typedef {{type: "question", seat: number, step: number, kind: string, text: string, choices?: Choice[],
 *   symbols?: string}} Question
 * @typedef {{type: "feedback", right: boolean, text: string}} Feedback
 * @typedef {{label: string, solid: number, marked: number, hollow: number, note: string}} Row
 * @typedef {{type: "hint", text: string, adult: string, rows?: Row[], bars?: boolean, answer?: string,
 *   counts?: {seat: number, card: number, labels: string[], start: number}[]}} Hint
 * @typedef {{type: "roll", state: string, you: string | null, names: string[] | null}} Roll
 * @typedef {{type: "refusal", code: string, text: string, final?: boolean}} Refusal
 *
 * @typedef {Turn | Ready | Reveal | War | Out | Taken | Result | SeatChanged | Clock | Welcome | Lobby |
 *   Snapshot | Question | Feedback | Hint | Roll | Refusal | {type: "praise", text: string} |
 *   {type: "notice", text: string} | {type: "moved", address: string, url: string} | {type: "left"} | {type: "pong"}} Message
 * @typedef {{type: string, step?: number, [field: string]: unknown}} Command
 */

export {};
