// What this browser keeps. Each value is read afresh, since another tab may have changed it.

const DRAFT = "catchten.draft.";
const DRAFT_DAYS = 30;
/** @type {Map<string, string>} Where storage is blocked or full, values last as long as the page. */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any}
 */
export function read(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes it.
 */
export function write(key, value) {
  try {
    unstored.delete(key);
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/**
 * What is being entered in a form: set at every change, and cleared when it is saved or cancelled.
 * @template T
 */
export class Draft {
  #key;

  /** @param {string} name */
  constructor(name) {
    this.#key = DRAFT + name;
  }

  /** @returns {T | undefined} */
  get() {
    return read(this.#key)?.value;
  }

  /** @param {T} value */
  set(value) {
    write(this.#key, { at: Date.now(), value });
  }

  clear() {
    write(this.#key, null);
  }
}

/** A field's text, which is kept as a draft. */
export class Typed {
  /** @type {Draft<string>} */
  #draft;
  /** @type {string | undefined} Undefined until something has been typed. */
  text;

  /** @param {string} name */
  constructor(name) {
    this.#draft = new Draft(name);
    this.text = this.#draft.get();
  }

  /** @param {string} text */
  set = (text) => {
    this.text = text;
    this.#draft.set(text);
  };

  /** The text stays on this page, but not for the next. */
  clear() {
    this.#draft.clear();
  }
}

/** @param {number} before */
export function clearDrafts(before = Number.POSITIVE_INFINITY) {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(DRAFT) && !(read(key)?.at > before)) write(key, null);
    }
  } catch {
    // Storage is blocked, so there are none.
  }
}

clearDrafts(Date.now() - DRAFT_DAYS * 24 * 3600 * 1000);
