// Asking the service for something, by the name that the route has in types.d.ts.

import { toast } from "./dom.js";
import { request } from "./transport.js";
import { say } from "./words.js";

/** @import { Routes } from "./types.js" */
/** @typedef {Record<string, string | number>} Params For the path; the rest make the query. */
/**
 * @template {keyof Routes} R
 * @typedef {Routes[R]["reply"] extends null ? object : Routes[R]["reply"]} Reply
 */

/**
 * @template {keyof Routes} R
 * @param {R} route
 * @param {object} [options]
 * @param {Params} [options.params]
 * @param {Routes[R]["body"]} [options.body]
 * @param {(message: string) => void} [options.refused] Shows why the request failed.
 * @returns {Promise<Reply<R> | null>} Null if it failed.
 */
export async function api(route, { params = {}, body, refused = toast } = {}) {
  const [method, pattern] = route.split(" /");
  try {
    const { status, data } = await request(method, pathOf(pattern, params), body);
    if (status < 300) return data;
    refused(data.message);
  } catch {
    refused(say("page.offline"));
  }
  return null;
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
