import { toast } from "./dom.js";
import { say } from "./words.js";

/**
 * Ask the server: a GET, or with a body a POST.
 * @param {string} path
 * @param {object} [body]
 * @param {(message: string) => void} refused Shows why the request failed.
 * @returns {Promise<any>} The answer, or null if it failed.
 */
export async function api(path, body, refused = toast) {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  try {
    const response = await fetch(`api/${path}`, body && { ...post, body: JSON.stringify(body) });
    const answer = response.status === 204 ? {} : await response.json();
    if (response.ok) return answer;
    refused(answer.message);
  } catch {
    refused(say("page.offline"));
  }
  return null;
}

/** @param {string} path From the root of the site. */
export function go(path) {
  location.assign(new URL(path, document.baseURI));
}
