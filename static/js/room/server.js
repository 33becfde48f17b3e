// Requests about one attempt.

const PATIENCE_MS = 10_000;
// 403: signing in again has replaced the CSRF token. 404: someone else has signed in here.
const SIGNED_OUT = [401, 403, 404];

export class Unreachable extends Error {
  constructor(signedOut = false) {
    super(signedOut ? "Signed out" : "No reply");
    this.signedOut = signedOut;
  }
}

export class Server {
  constructor({ api, csrfCookie }) {
    this.api = api;
    this.csrfCookie = csrfCookie;
  }

  /** Gives the status and body of a reply that is the API's own, or else throws Unreachable. */
  async ask(method, path, body) {
    let response, data;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      response = await fetch(`${this.api}/${path}`, {
        method,
        body: body && JSON.stringify(body),
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.#token() },
        cache: "no-store",
        redirect: "error", // a hotel's sign-in page must not pass for an acknowledgment
        signal: patience.signal,
      });
      data = await response.json();
    } catch {
      throw new Unreachable(SIGNED_OUT.includes(response?.status));
    } finally {
      clearTimeout(timer);
    }
    if (![200, 409, 422].includes(response.status)) {
      throw new Unreachable(SIGNED_OUT.includes(response.status));
    }
    return { status: response.status, data };
  }

  // Read each time, because signing in again rotates it.
  #token() {
    const prefix = `${this.csrfCookie}=`;
    const cookie = document.cookie.split("; ").find((each) => each.startsWith(prefix));
    return cookie?.slice(prefix.length) ?? "";
  }
}
