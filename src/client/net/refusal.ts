/** The server cannot be reached, or has said no. The message says why, in words for a player. */
export class Refusal extends Error {
  override readonly name = "ServerError";

  constructor(
    message: string,
    /** The API's own code, or `unreachable` if the server had no say in it. */
    readonly code: string = "refused",
  ) {
    super(message);
  }
}
