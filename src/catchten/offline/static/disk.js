// Text by key, in IndexedDB, for `store.py`.

// To change the layout that `store.py` describes, raise this and add a step to the upgrade below.
const VERSION = 1;
const STORE = "records";

/** @param {string} prefix */
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** @param {string} name */
export function openDisk(name) {
  /** @type {Promise<IDBDatabase> | null} */
  let opened = null;

  /** A connection that the browser has closed is opened again at the next try. */
  function database() {
    opened ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(name, VERSION);
      request.onupgradeneeded = ({ oldVersion }) => {
        if (oldVersion < 1) request.result.createObjectStore(STORE);
      };
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    return opened;
  }

  /**
   * Resolves once the transaction is on the disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} work
   * @returns {Promise<T>}
   */
  async function inTransaction(mode, work) {
    try {
      const transaction = (await database()).transaction(STORE, mode, { durability: "strict" });
      const result = work(transaction.objectStore(STORE));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(result);
        transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
      });
    } catch (error) {
      opened?.then((one) => one.close()).catch(() => {});
      opened = null;
      // The browser's own error has no stack, and Pyodide would wait for ever on such a rejection.
      throw Object.assign(new Error(`${error}`), { name: Reflect.get(Object(error), "name") });
    }
  }

  return {
    /** @param {string} prefix */
    async read(prefix) {
      const range = startingWith(prefix);
      const [keys, values] = await inTransaction("readonly", (store) => [
        store.getAllKeys(range),
        store.getAll(range),
      ]);
      return JSON.stringify(keys.result.map((key, n) => [key, values.result[n]]));
    },

    /** @param {string} json The records that are new, those changed, and the prefixes deleted. */
    write(json) {
      const [added, changed, deleted] = JSON.parse(json);
      return inTransaction("readwrite", (store) => {
        for (const prefix of deleted) store.delete(startingWith(prefix));
        for (const [key, text] of Object.entries(added)) store.add(text, key);
        for (const [key, text] of Object.entries(changed)) store.put(text, key);
      });
    },
  };
}
