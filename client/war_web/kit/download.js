// Handing a file to the browser to save.

const KEPT_MS = 60_000;

/** @type {(name: string, file: Blob) => void} */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
