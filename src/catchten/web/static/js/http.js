import { toast } from "./dom.js";
import { say } from "./words.js";

/**
 * Ask the server: a GET, or with a body a POST. Any body but a file goes as JSON.
 * @param {string} path
 * @param {object} [body]
 * @param {(message: string) => void} refused Shows why the request failed.
 * @returns {Promise<any>} The answer, or null if it failed.
 */
export async function api(path, body, refused = toast) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const post = { method: "POST", ...(body instanceof Blob ? { body } : json) };
  try {
    const response = await fetch(`api/${path}`, body && post);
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
