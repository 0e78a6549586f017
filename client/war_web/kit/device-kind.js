// What to call this device, so that an adult can tell it from the others.

const KINDS = ["iPad", "iPhone", "Android", "CrOS", "Windows", "Mac", "Linux"];

export function deviceKind() {
  const kind = KINDS.find((each) => navigator.userAgent.includes(each));
  // An iPad says that it is a Mac, but no Mac has a touch screen.
  if (kind === "Mac" && navigator.maxTouchPoints > 1) return "iPad";
  return kind === "CrOS" ? "Chromebook" : kind;
}
