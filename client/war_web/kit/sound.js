// Short sounds, made on the spot. One switch turns them and the voice on and off.

import { device } from "./memory.js";

/** @type {AudioContext | null} */
let context = null;
let inClass = false;

/** Until someone chooses: on at home, and off in a class, where thirty tablets would be a din. */
export const soundIsOn = () => (device.get(setting()) || (inClass ? "off" : "on")) === "on";
export const toggleSound = () => device.set(setting(), soundIsOn() ? "off" : "on");
export const soundForClass = (/** @type {boolean} */ isClass) => (inClass = isClass);
const setting = () => (inClass ? "class-voice" : "voice");

/** Call inside a tap: until then browsers allow no sound, and iOS suspends it again after a sleep. */
export function wakeSound() {
  if (!soundIsOn() || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
}

/** The pitches in hertz, and the seconds from one to the next. @type {Record<string, [number[], number]>} */
// biome-ignore format: a table reads best as one
const TUNES = {
  right: [[659, 880], 0.09],
  earned: [[1047, 1319], 0.07],
  again: [[392, 392], 0.14],
  war: [[196, 196, 294], 0.13],
  won: [[523, 659, 784, 1047], 0.13],
  over: [[392, 523], 0.22],
};

/** @param {"card" | "right" | "earned" | "again" | "war" | "won" | "over"} name */
export function sound(name, delay = 0) {
  if (!soundIsOn() || context?.state !== "running") return;
  const start = context.currentTime + delay;
  if (name === "card") return play(context, rustle(context), start, 0.09);
  const [pitches, beat] = TUNES[name];
  for (const [at, frequency] of pitches.entries()) {
    play(
      context,
      new OscillatorNode(context, { type: "triangle", frequency }),
      start + at * beat,
      2.5 * beat,
    );
  }
}

/** @param {AudioContext} audio */
function rustle(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() - 0.5));
  return new AudioBufferSourceNode(audio, { buffer });
}

/** @type {(audio: AudioContext, source: AudioScheduledSourceNode, start: number, seconds: number) => void} */
function play(audio, source, start, seconds) {
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + seconds);
  source.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}
