/** Why an operation gave no reply. `status` is as in HTTP, and 0 if the engine wasn't reached. */
export class Failure extends Error {
  /** @param {string} message @param {number} status @param {Partial<Api.Error>} details */
  constructor(message, status = 422, details = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }

  /** Whether the same request may succeed later. */
  get mayPass() {
    return ![404, 413, 422].includes(this.status) || ["store", "full"].includes(this.details.cause ?? "");
  }

  /** Any error as a failure. One that is a fault of the page is also reported. @param {unknown} error */
  static of(error) {
    if (error instanceof Failure) return error;
    reportError(error);
    return new Failure("Something went wrong in Tilewise.", 500);
  }
}
