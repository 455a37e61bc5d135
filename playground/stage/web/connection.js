// Carries the scene to Python and the answer back: one request in flight, and the latest state next.

const RETRY_MILLISECONDS = 700;
// Python writes several times a second while it works, so a longer silence is a dead connection.
const SILENCE_MILLISECONDS = 15_000;

export class Connection {
  /**
   * @param {Transport} transport
   * @param {() => {body: Json, receive: (message: Json) => void}} ask Makes the request, at the moment it is sent.
   */
  constructor(transport, ask) {
    this.transport = transport;
    this.ask = ask;
    this.request = new AbortController();
    /** Whether the picture is due so soon that a newer edit should wait for it. */
    this.expecting = false;
    /** Whether there is something newer to send. */
    this.behind = false;
    this.retry = 0;
  }

  send() {
    this.behind = true;
    // The edits of one event travel together.
    queueMicrotask(() => this.behind && !this.expecting && this.start());
  }

  /** Forget the request in flight. */
  stop() {
    clearTimeout(this.retry);
    this.request.abort();
    this.expecting = this.behind = false;
  }

  async start() {
    this.stop();
    this.expecting = true;
    const { signal } = (this.request = new AbortController());
    const awaitSign = () => {
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.start(), SILENCE_MILLISECONDS);
    };
    const { body, receive } = this.ask();
    try {
      awaitSign();
      for await (const message of this.transport(body, signal)) {
        if (signal.aborted) return;
        awaitSign();
        this.take(message, receive);
      }
      if (signal.aborted) return;
      if (this.expecting) throw new TypeError("The answer was cut short.");
      clearTimeout(this.retry);
    } catch {
      if (signal.aborted) return;
      this.stop();
      this.retry = setTimeout(() => this.start(), RETRY_MILLISECONDS);
      receive({ offline: true });
    }
  }

  /** @param {Json} message @param {(message: Json) => void} receive */
  take(message, receive) {
    if (!("edited" in message || "waiting" in message)) this.expecting = false;
    // Ask first, so that the server fits the next state while this one is drawn.
    if (this.behind && !this.expecting) this.start();
    try {
      receive(message);
    } catch (error) {
      // A fault in drawing is not a fault in the network, and asking again would not mend it.
      reportError(error);
    }
  }
}
