// Talking to the server, and the addresses of the pages.

class Refusal extends Error {
  /**
   * A `status` of 0 means that nothing answered.
   * @param {number} status
   * @param {string} cause
   */
  constructor(status, cause) {
    super(cause);
    this.status = status;
  }
}

/** @param {object} [values] */
function query(values = {}) {
  const given = Object.entries(values).filter(([, value]) => value != null);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** @param {string} path @param {object} [values] */
export const url = (path, values) => `/api/${path}${query(values)}`;
/** @param {string} name @param {object} [values] */
export const page = (name, values) => `#/${name}${query(values)}`;
/** @param {string} name @param {object} [values] */
export const visit = (name, values) => location.assign(page(name, values));
/** Open the page afresh, as its address has it. */
export const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** @param {string} address @param {RequestInit} [options] */
async function respond(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Refusal(
      0,
      "Skirmish is not answering. Is skirmish serve still running? Your games are saved",
    );
  });
  if (response.ok) return response;
  /** @type {Api.Refusal} */
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(
    response.status,
    reply.error ?? "something went wrong in the server: its terminal says what",
  );
}

/** @param {string} address @param {RequestInit} [options] */
const request = async (address, options) => (await respond(address, options)).json();
/** @param {object} body */
const asJson = (body) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

/**
 * @template {keyof Api.Get} Path
 * @param {Path} path
 * @param {object} [values]
 * @returns {Promise<Api.Get[Path]>}
 */
export const get = (path, values) => request(url(path, values));

/**
 * @template {keyof Api.Post} Path
 * @param {Path} path
 * @param {object} values
 * @param {Blob} body
 * @returns {Promise<Api.Post[Path]>}
 */
export const upload = (path, values, body) => request(url(path, values), { method: "POST", body });

/**
 * @template {keyof Api.Post} Path
 * @param {Path} path
 * @param {object} values
 * @param {object} body
 * @returns {Promise<Api.Post[Path]>}
 */
export const post = (path, values, body) => request(url(path, values), asJson(body));

/**
 * Download what a POST gives.
 * @param {string} path
 * @param {object} body
 */
export async function save(path, body) {
  const response = await respond(url(path), asJson(body));
  const download = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
