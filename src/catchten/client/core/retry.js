// When to try again, for requests and for the connection to a table alike.

/**
 * Milliseconds to wait. At random, so that a restarted server is not met by everyone at once.
 * @param {number} failures So far, from 1.
 */
export const backoff = (failures) => Math.min(100 * 2 ** failures, 4000) * (0.5 + Math.random());

/** An id that makes a resend harmless. Not `randomUUID`, which plain HTTP lacks. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}
