// Talking to the server, and the addresses of the pages.

export class Refusal extends Error {
  /** A `status` of 0 means that nothing answered. */
  constructor(status, cause) {
    super(cause);
    this.status = status;
  }
}

function query(values = {}) {
  const given = Object.entries(values).filter(([, value]) => value != null);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export const url = (path, values) => `/api/${path}${query(values)}`;
export const page = (name, values) => `#/${name}${query(values)}`;
export const visit = (name, values) => location.assign(page(name, values));

async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Refusal(0, "Skirmish is not answering. Is skirmish serve still running? Your games are saved");
  });
  if (response.ok) return response.json();
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(response.status, reply.error ?? "something went wrong in the server: its terminal says what");
}

export const get = (path, values) => request(url(path, values));
export const upload = (path, values, body) => request(url(path, values), { method: "POST", body });
export const post = (path, values, body) =>
  request(url(path, values), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
