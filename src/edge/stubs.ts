const ATTEMPTS = 3;

/** Calls an object, and again if the platform says that is safe. A stub that has failed stays broken. */
export async function withStub<Stub, Result>(
  stub: () => Stub,
  call: (stub: Stub) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call(stub());
    } catch (error) {
      const { retryable, overloaded } = Object(error);
      if (!retryable || overloaded || attempt === ATTEMPTS) throw error;
    }
  }
}
