// The browser's Back button, and a swipe from the edge, go back within the page before they leave it.

export class BackButton {
  /** @param {() => boolean} goBack returns false if the page is at its start already */
  constructor(goBack) {
    addEventListener("popstate", ({ state }) => {
      // Typing an address with a # comes here too.
      if (!(state?.isInside || location.hash || goBack())) history.back();
    });
  }

  /** Call after drawing any screen but the first. One entry in the history is enough. */
  catchTheNext() {
    if (!history.state?.isInside) history.pushState({ isInside: true }, "");
  }
}
