// What the browser remembers. With storage blocked the game still plays, and forgets at a reload.

/** @param {() => Storage} storage */
function shelf(storage) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  return {
    /** @param {string} name */
    get(name) {
      try {
        return storage().getItem(`war.${name}`) ?? unsaved.get(name) ?? "";
      } catch {
        return unsaved.get(name) ?? "";
      }
    },
    /** @type {(name: string, value: string) => void} */
    set(name, value) {
      try {
        storage().setItem(`war.${name}`, value);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const device = shelf(() => localStorage);
export const tab = shelf(() => sessionStorage);

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Saved before the server hears of it, so a closed tab can never orphan a seat. */
export function seatKey() {
  if (!device.get("key")) device.set("key", newKey());
  return device.get("key");
}
