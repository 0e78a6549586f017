// Saying things: always to a screen reader, and with the device's own speech if that is turned on.

import { soundIsOn } from "./sound.js";
import { LANGUAGE } from "./language.js";
import { spoken } from "./signs.js";

// Apple lists these among its voices, some of them first. They sing, croak or bubble.
const NOVELTY =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Fred|Good News|Hysterical|Jester|Junior|Kathy|(Pipe )?Organ|Princess|Ralph|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

const canSpeak = "speechSynthesis" in window;
const voiceIsOn = () => canSpeak && soundIsOn();
export const isSpeaking = () => voiceIsOn() && speechSynthesis.speaking;

// Other voices need the internet, and would send the words there.
function ownVoice(language = LANGUAGE) {
  const usable = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith(language) && !NOVELTY.test(voice.name));
  return (
    usable.find((voice) => voice.default) ??
    usable.find(({ lang }) => lang === navigator.language) ??
    usable[0]
  );
}
/** A device that lists no voices may still speak, but only in its own language. */
export function lacksVoice(language = LANGUAGE) {
  if (!canSpeak) return true;
  return speechSynthesis.getVoices().length ? !ownVoice(language) : !navigator.language.startsWith(language);
}

export const hush = () => canSpeak && speechSynthesis.cancel();

/** iOS drops all speech until one call has come inside a tap. */
export function wakeVoiceAtFirstTap() {
  // The list of voices only starts to load when it is first asked for.
  if (canSpeak) speechSynthesis.getVoices();
  addEventListener("click", () => speak(""), { capture: true, once: true });
}

/** @param {string} text */
export function announce(text, lang = LANGUAGE) {
  const region = text ? document.getElementById("spoken") : null;
  region?.append(Object.assign(document.createElement("p"), { textContent: spoken(text), lang }));
  while (region && region.childElementCount > 4) region.firstElementChild?.remove();
}

/** A device that lists no voices may have a remote one as its default, so that is never given a name. */
export function speak(
  /** @type {string} */ text,
  { interrupt = false, hasNames = false, language = LANGUAGE } = {},
) {
  if (!voiceIsOn() || lacksVoice(language) || (hasNames && !ownVoice(language))) return;
  if (interrupt) speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(spoken(text));
  utterance.lang = language;
  utterance.voice = ownVoice(language) ?? null;
  speechSynthesis.speak(utterance);
}
