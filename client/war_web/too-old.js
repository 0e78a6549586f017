// Runs after main.js, in a browser of any age. If that could not draw the page, this says why.

if (!document.getElementsByTagName("header").length) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
}
