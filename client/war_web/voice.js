// Saying things: always to a screen reader, and with the device's own speech if that is turned on.

import { device } from "./memory.js";

export const canSpeak = "speechSynthesis" in window;
export const voiceIsOn = () => canSpeak && device.get("voice") === "on";

export function toggleVoice() {
  device.set("voice", voiceIsOn() ? "off" : "on");
  speechSynthesis.cancel();
  speak("Let's play!");
}

/** @param {string} text */
export function announce(text) {
  const region = document.getElementById("spoken");
  region?.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (region && region.childElementCount > 4) region.firstElementChild?.remove();
}

/** @param {string} text */
export function speak(text, interrupt = false) {
  if (!voiceIsOn()) return;
  if (interrupt) speechSynthesis.cancel();
  const words = text.replaceAll(" x ", " times ").replaceAll(" - ", " minus ").replaceAll("/", " over ");
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = "en";
  // Other voices need the internet, and would send the words there.
  utterance.voice =
    speechSynthesis.getVoices().find((v) => v.localService && v.lang.startsWith("en")) ?? null;
  speechSynthesis.speak(utterance);
}
