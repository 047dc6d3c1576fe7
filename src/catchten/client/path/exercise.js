// A puzzle or a drill that is part of a chapter's practice.

import { button, linkButton } from "../core/controls.js";
import { beginDuel } from "../core/places.js";
import { name, say } from "../core/words.js";

const query = new URLSearchParams(location.search);
const [chapter, level, n, of] = ["chapter", "level", "n", "of"].map((key) => query.get(key) ?? "");

/**
 * Its title and the way on; or nothing, if it was opened by itself.
 * @param {string} mark By which the path knows it.
 */
export function exercise(mark) {
  if (!/^[a-z_]+$/.test(chapter)) return null;
  const next = `path/${chapter}/practice?${new URLSearchParams({ after: mark })}`;
  return {
    title: `${name("chapter", chapter)} ${Number(n)}/${Number(of)}`,
    /** @param {import("../core/render.js").Attributes} attributes */
    onward: (attributes) =>
      n === of
        ? button(say("path.to_duel"), () => beginDuel(level), attributes)
        : linkButton(say("path.next"), next, attributes),
  };
}
