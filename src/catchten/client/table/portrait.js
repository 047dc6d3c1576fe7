// Who sits in a seat: a bot's face, or a person's initial. The thistle stands for no name.

import { el, svg } from "../core/dom.js";

/** @param {import("../core/types.js").Seat} seat */
export function portrait({ name, bot }) {
  const initial = name.match(/\p{L}\p{M}*/u)?.[0].toUpperCase();
  // A club's bots have numbers for names, and take the faces in turn.
  const faces = [...document.querySelectorAll("[id^=face-]")].filter(({ id }) => /-[A-Z]/.test(id));
  const own = faces.find(({ id }) => id === `face-${name}`) ?? faces[Number(name.slice(4))];
  const face = `#${(bot && own?.id) || "face-nobody"}`;
  const picture =
    initial && !bot
      ? el("span", {}, initial)
      : svg("svg", { viewBox: "-21 -20 42 42" }, svg("use", { href: face }));
  return el("span", { class: "portrait", "aria-hidden": "true" }, picture);
}
