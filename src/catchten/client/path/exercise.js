// A puzzle or a drill that is part of a chapter's practice.

import { name, say } from "../core/words.js";

const query = new URLSearchParams(location.search);
const [chapter, n, of] = ["chapter", "n", "of"].map((key) => query.get(key) ?? "");

/**
 * Its title and the way on; or nothing, if it was opened by itself.
 * @param {string} mark By which the path knows it.
 */
export function exercise(mark) {
  if (!/^[a-z_]+$/.test(chapter)) return null;
  return {
    title: `${name("chapter", chapter)} ${Number(n)}/${Number(of)}`,
    next: `path/${chapter}/practice?${new URLSearchParams({ after: mark })}`,
    onward: say(n === of ? "path.to_duel" : "path.next"),
  };
}
