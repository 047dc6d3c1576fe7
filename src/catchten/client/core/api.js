// Asking the app for something, by the name that the route has in types.d.ts. A request is
// made again until it is answered, and a change that is under way is not asked for twice in a row.

import { showWait, toast } from "./notices.js";
import { backoff, newId } from "./retry.js";
import { request } from "./transport.js";
import { say } from "./words.js";

/** @import { Refusal, Routes } from "./types.js" */
/** @typedef {Record<string, string | number>} Params For the path; the rest make the query. */
/**
 * @template {keyof Routes} R
 * @typedef {Routes[R]["reply"] extends null ? object : Routes[R]["reply"]} Reply
 */

/**
 * What a caller may say of any request or command.
 * @typedef {object} Callbacks
 * @property {(refusal: Refusal) => void} [refused] Shows why it was refused; by default a toast does.
 * @property {() => boolean} [wanted] Whether it is still worth another try.
 */
/**
 * @typedef {object} RequestOptions
 * @property {Params} [params]
 * @property {boolean} [slow] It may take minutes, and the page shows its own sign of that.
 * @property {boolean} [quiet] Nobody is waiting for it, or is told if it fails.
 */
/** @typedef {Callbacks & RequestOptions} Options */

const PASSING = ["storage", "coach_busy", "too_many_open"];
/** @type {{key: string, answer: Promise<any>} | null} The latest change, until it is answered. */
let underWay = null;

/**
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Options & {body?: Routes[R]["body"]}} [options]
 * @returns {Promise<Reply<R> | null>} Null if it was refused.
 */
export function api(route, options = {}) {
  const [method, pattern] = route.split(" /");
  const path = pathOf(pattern, options.params ?? {});
  // One that can be called off is its caller's alone.
  if (method === "GET" || options.body instanceof Blob || options.wanted) {
    return persist(method, path, options);
  }
  const key = JSON.stringify([path, options.body]);
  if (underWay?.key === key) return underWay.answer;
  const answer = persist(method, path, options).finally(() => {
    if (underWay?.answer === answer) underWay = null;
  });
  underWay = { key, answer };
  return answer;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options & {body?: unknown}} options
 */
async function persist(method, path, { body, refused, wanted = () => true, slow, quiet }) {
  const id = newId();
  const timeout = slow ? (method === "GET" ? 120_000 : 0) : 12_000;
  const wait = (/** @type {string} */ text) => quiet || showWait(id, text);
  const late = setTimeout(() => slow || wait(say("page.waiting")), 3000);
  try {
    for (let failures = 1; wanted(); failures++) {
      const answer = await request(method, path, { body, id, timeout, quiet }).catch(() => null);
      if (answer && answer.status < 300) return answer.data;
      /** @type {Refusal | undefined} */
      const refusal = answer ? refusalIn(answer) : undefined;
      const faulty = answer?.status === 500 && failures < 5;
      const again = method === "GET" && (answer?.status === 429 || (faulty && !answer.data.code));
      // The server names a time only if it has not looked at the request, so any may go again.
      const passing = refusal && (PASSING.includes(refusal.code) || refusal.fields.retry_after);
      if (refusal && !passing && !again) {
        if (refused) refused(refusal);
        else if (!quiet) toast(refusal.message);
        return null;
      }
      if (!refusal) wait(say("page.offline"));
      else if (refusal.code === "storage") wait(say("page.cannot_save"));
      else if (!slow) wait(say("page.waiting"));
      await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
    }
    return null;
  } finally {
    clearTimeout(late);
    showWait(id);
  }
}

/**
 * An answer without a cause is worth another try, unless the request itself is at fault.
 * @param {import("./transport.js").Answer} answer
 * @returns {Refusal | undefined}
 */
function refusalIn({ status, data }) {
  if (data.code) return data;
  if (![400, 405, 413, 414, 415, 431, 500].includes(status)) return undefined;
  return { code: "failed", fields: {}, message: say("page.failed", { status }) };
}

/**
 * @param {string} pattern
 * @param {Params} params
 */
function pathOf(pattern, params) {
  const path = pattern.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(params[key]));
  const rest = Object.entries(params).filter(([key]) => !pattern.includes(`{${key}}`));
  const query = new URLSearchParams(rest.map(([key, value]) => [key, `${value}`]));
  return rest.length ? `${path}?${query}` : path;
}
